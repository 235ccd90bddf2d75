/** During a rolling upgrade, the page may meet a node of release 1. These are that node's answers. */
import { test } from 'node:test';
import t from '../../client/web/js/text/en.js';
import { named } from './support/person.js';
import { words } from './support/rivals.js';
import { useStage } from './support/stage.js';

const stage = useStage();

test('the channel is opened again after an old node has taken it for a room', async () => {
  const [ana, luis] = [await stage.bot('Ana'), await stage.person()];
  let tries = 0;
  await luis.page.routeWebSocket(/\/ws\/me$/, (socket) => {
    if (++tries > 2) return void socket.connectToServer();
    socket.send(JSON.stringify({ type: 'error', code: 'no_such_room', message: 'No room has that code.' }));
    socket.close({ code: 4404 });
  });
  await luis.open('people');
  await luis.sees(words.nobodyWaits);
  await ana.open({ mode: 'online', rival: (await luis.api('me')).id });
  await luis.sees(words.items.challenge(named('Ana')));
});

test('a code is called unknown only by a node that has looked for it', async () => {
  const [ana, luis] = [await stage.bot('Ana'), await stage.person()];
  luis.expectErrors(/status of 404/);
  const enter = async (code) => {
    await luis.field(t.anyCode).fill(code);
    await luis.keys('Enter');
  };
  await luis.open('people');
  await enter('ABCD2345');
  await luis.sees(t.errors.unknown_code);

  await luis.page.route('**/api/codes', (route) =>
    route.fulfill({ status: 404, json: { code: 'not_found' } }),
  );
  await enter((await ana.open({ mode: 'online' })).code);
  await luis.sees(t.invitesYou(named('Ana')));
});
