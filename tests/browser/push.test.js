// Notifications, against a stand-in service on loopback. No test contacts a real one.
import assert from 'node:assert/strict';
import { on } from 'node:events';
import { after, before, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import WebSocket from 'ws';
import { en as keyWords } from '../../client/web/js/keys/text.js';
import { acquaint, stageGame } from './support/bot.js';
import { words } from './support/rivals.js';
import { named } from './support/person.js';
import { PushService } from './support/push-service.js';
import { useStage } from './support/stage.js';

const stage = useStage();
let service;
before(async () => (service = await PushService.start()));
after(() => service.stop());

const call = (bot, method, path, body) =>
  fetch(`${bot.base}api/${path}`, {
    method,
    headers: { authorization: `Bearer ${bot.token}` },
    body: JSON.stringify(body),
  });

/** Luis has notifications on, and Ana has challenged him to a game of days. */
async function challenged() {
  const server = await stage.ownServer('--push-service', service.origin);
  const [ana, luis] = [await stage.bot('Ana', server), await stage.bot('Luis', server)];
  const sides = await stageGame(ana, luis, '1212121');
  for (const side of sides) side.close();
  const device = service.subscribe((await luis.api('GET', 'push')).key);
  assert.equal((await call(luis, 'PUT', 'me/push', { ...device.subscription, language: 'es' })).status, 204);
  const rival = (await luis.api('GET', 'me')).id;
  const room = await ana.open({ mode: 'online', rival, days_per_move: 1 });
  return { server, ana, luis, device, room };
}

async function subscriptions(bot) {
  return (await bot.api('GET', 'me/export')).notifications.length;
}

/** The bot's own channel, which counts as looking until it is hidden. */
async function channelOf(bot) {
  const socket = new WebSocket(`${bot.base.replace('http', 'ws')}ws/me`, {
    headers: { authorization: `Bearer ${bot.token}` },
  });
  const messages = on(socket, 'message');
  const until = async (holds) => {
    while (!holds(JSON.parse((await messages.next()).value[0])));
  };
  const hide = async () => {
    socket.send(JSON.stringify({ type: 'visibility', hidden: true }));
    socket.send(JSON.stringify({ type: 'ping' }));
    await until(({ type }) => type === 'pong');
  };
  await until(({ type }) => type === 'inbox');
  return { until, hide, close: () => socket.terminate() };
}

test('a challenge, an offer, a result and a turn arrive encrypted and signed, but nothing while the player looks', async () => {
  const { luis, device, room } = await challenged();
  const body = `${named('Ana')} te desafía.`;
  assert.deepEqual(await device.next(), { kind: 'challenge', code: room.code, title: 'Un desafío', body });

  const seat = await luis.sit(room.code);
  const channel = await channelOf(luis);
  await room.move(4);
  await channel.until(({ items }) => items?.length);
  await seat.move(4);

  await channel.hide();
  room.send({ type: 'offer', kind: 'draw' });
  // Had the turn been notified, that would have come first.
  assert.equal((await device.next()).body, `${named('Ana')} propone un empate.`);
  room.send({ type: 'resign' });
  assert.equal((await device.next()).title, 'Has ganado');
  room.send({ type: 'rematch' });
  assert.equal((await device.next()).kind, 'rematch');
  seat.send({ type: 'rematch' });
  assert.equal((await device.next()).kind, 'your_turn');
  channel.close();
});

test('a sign-in that ends with the session gets no notification, until it is made to last', async () => {
  const { luis, device, room } = await challenged();
  await device.next();
  const { key } = await luis.api('POST', 'me/key');
  const signIn = (stay) => luis.api('POST', 'keys', { key, stay, once: 'the same browser each time' });
  const { token } = await signIn(false);
  const school = service.subscribe((await luis.api('GET', 'push')).key);
  assert.equal((await call({ base: luis.base, token }, 'PUT', 'me/push', school.subscription)).status, 204);

  await luis.sit(room.code);
  const channel = await channelOf(luis);
  await channel.hide();
  await room.move(4);
  assert.equal((await device.next()).kind, 'your_turn');
  await signIn(true);
  room.send({ type: 'resign' });
  // Had the turn been notified, that would have come first.
  assert.notEqual((await school.next()).kind, 'your_turn');
  channel.close();
});

test('a late notification does not repeat a newer one', async () => {
  const { luis, device, room } = await challenged();
  let channel;
  await device.next(429, { 'retry-after': '0' }, async () => {
    channel = await channelOf(luis);
    await channel.hide();
    await luis.sit(room.code);
    await room.move(4);
    assert.equal((await device.next()).kind, 'your_turn');
  });
  room.send({ type: 'resign' });
  assert.equal((await device.next()).kind, 'game_ended');
  room.send({ type: 'rematch' });
  assert.equal((await device.next()).kind, 'rematch');
  channel.close();
});

test('after a 429 or a 406 it is sent again, and after a 410 the subscription is dropped', async () => {
  const { luis, device } = await challenged();
  await device.next(429, { 'retry-after': '0' });
  await device.next(406, { 'retry-after': '0' });
  assert.equal(await subscriptions(luis), 1);
  assert.equal((await device.next(410)).kind, 'challenge');
  while (await subscriptions(luis)) await pause(20);
});

test('no move waits for a service that never answers', async () => {
  const { luis, device, room } = await challenged();
  await device.next(null);
  for (const column of [1, 2, 3]) {
    const seat = await luis.sit(room.code);
    if (column > 1) await seat.move(column);
    seat.close();
    await room.move(column);
  }
  assert.equal(room.state.game.moves, '12233');
});

test('an address outside the list, or a key that is none, subscribes nothing', async () => {
  const { luis, device } = await challenged();
  const other = await PushService.start();
  await call(luis, 'DELETE', 'me/push');
  const { endpoint, keys } = device.subscription;
  for (const [subscription, code] of [
    [{ keys, endpoint: `${other.origin}/0` }, 'bad_push_address'],
    [{ keys, endpoint: 'nowhere' }, 'bad_push_address'],
    [{ endpoint, keys: { ...keys, p256dh: keys.auth } }, 'bad_request'],
  ]) {
    assert.equal((await (await call(luis, 'PUT', 'me/push', subscription)).json()).code, code);
  }
  other.stop();
  assert.equal(await subscriptions(luis), 0);
});

test('the page subscribes, its worker shows what arrives, and an outage has a screen of its own', async () => {
  const server = await stage.ownServer('--push-service', service.origin);
  // A browser gives loopback what it otherwise keeps for HTTPS.
  const luis = await stage.person({
    server,
    base: server.direct,
    screen: 'phone',
    permissions: ['notifications'],
  });
  luis.expectErrors(/WebSocket|ERR_/);
  const ana = await stage.bot('Ana', server);
  const device = service.subscribe((await ana.api('GET', 'push')).key);
  // The browser's own would contact its maker's service.
  await luis.context.addInitScript((subscription) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
    Object.defineProperty(Notification, 'permission', { value: 'granted' });
    Notification.requestPermission = async () => 'granted';
  }, device.subscription);
  await luis.open('notifications');
  await luis.api('players', 'POST', {});
  await acquaint(ana, luis);
  const control = luis.page.getByRole('switch', { name: words.notify });
  await control.click();
  await control.and(luis.page.locator(':checked')).waitFor();

  const rival = (await luis.api('me')).id;
  await luis.page.goto('about:blank');
  await ana.open({ mode: 'online', rival });
  const message = await device.next();
  const shown = await luis.context.serviceWorkers()[0].evaluate((data) => {
    let shown;
    self.registration.showNotification = async (title, { body, data }) => (shown = [title, body, data]);
    self.ExtendableEvent.prototype.waitUntil = () => {};
    self.dispatchEvent(new self.PushEvent('push', { data }));
    return shown;
  }, JSON.stringify(message));
  assert.deepEqual(shown, [
    'A challenge',
    `${named('Ana')} challenges you.`,
    `${server.direct}r/${message.code}`,
  ]);

  await server.kill();
  await luis.open('people');
  await luis.sees('Your games are saved');
  await server.run();
  await luis.sees(words.items.challenge(named('Ana')));
});

/** Someone who has switched notifications on. `refuse` in their storage makes the browser fail to subscribe. */
async function subscribed(server) {
  const luis = await stage.person({ server, base: server.direct, permissions: ['notifications'] });
  const { subscription } = service.subscribe((await (await fetch(`${server.direct}api/push`)).json()).key);
  await luis.context.addInitScript((subscription) => {
    PushManager.prototype.subscribe = async () => {
      if (localStorage.refuse) throw new Error('No push service.');
      return { toJSON: () => subscription };
    };
    Object.defineProperty(Notification, 'permission', { value: 'granted' });
    Notification.requestPermission = async () => 'granted';
  }, subscription);
  const control = luis.page.getByRole('switch', { name: words.notify });
  await luis.open('notifications');
  await control.click();
  await control.and(luis.page.locator(':checked')).waitFor();
  /** What the switch shows on a new visit, and how many subscriptions the server has. */
  luis.finds = async () => {
    await luis.open('notifications');
    return [await control.isChecked(), (await luis.api('me/export')).notifications.length];
  };
  assert.deepEqual(await luis.finds(), [true, 1]);
  return luis;
}

test('whoever has the device after a deletion or a pairing has not chosen notifications', async () => {
  const server = await stage.ownServer('--push-service', service.origin);
  const luis = await subscribed(server);
  await luis.open('settings');
  await luis.press(luis.t.deleteData);
  await luis.confirm();
  await luis.isTold(luis.t.deleted);
  assert.deepEqual(await luis.finds(), [false, 0]);

  const [ana, eva] = [await subscribed(server), await stage.bot('Eva', server)];
  await ana.open(`pair#${(await eva.api('POST', 'me/pairing')).code}`);
  await ana.press(ana.t.pairThis);
  await ana.isTold(keyWords.youAre(named('Eva')));
  assert.deepEqual(await ana.finds(), [false, 0]);

  // The choice comes back with the player who made it.
  await ana.press(ana.t.nav.more);
  await ana.page.getByRole('button', { name: /^Play as/ }).click();
  await ana.page.waitForURL(/\/play\//);
  assert.deepEqual(await ana.finds(), [true, 1]);
});

test('a subscription that the browser or the server will not renew shows as off, with why', async () => {
  const server = await stage.ownServer('--push-service', service.origin);
  const luis = await subscribed(server);
  await luis.page.evaluate(() => (localStorage.refuse = 'yes'));
  assert.equal((await luis.finds())[0], false);
  await luis.sees(words.errors.push_failed);

  // As a server answers that has been started again with --no-push.
  const ana = await subscribed(server);
  ana.expectErrors(/status of 400/);
  await ana.context.route('**/api/me/push', (route) =>
    route.fulfill({ status: 400, json: { code: 'bad_push_address' } }),
  );
  assert.equal((await ana.finds())[0], false);
  await ana.sees(words.errors.bad_push_address);

  const eva = await subscribed(server);
  await eva.page.request.patch(`${server.direct}api/browser`, { data: { shared: true } });
  assert.equal((await eva.finds())[0], false);
  await eva.sees(words.errors.push_shared);
});
