/** What a real HTTPS proxy could break: the owner's cookie, and the screen for an outage. */
import assert from 'node:assert/strict';
import { en as hosting } from '../../../client/web/js/admin/hosting-text.js';
import { admin } from './owner.js';
import { Person } from './person.js';

/** The owner signs in through the proxy, and has their page open when the server goes away and comes back. */
export async function ownerOutlastsOutage(browser, server, base) {
  const owner = await Person.arrive(browser, base);
  owner.expectErrors(/WebSocket connection|status of 502/);
  await owner.open(await admin(server, 'link', '--public-url', base));
  await owner.sees(hosting.download);
  assert.equal(owner.page.url(), `${base}admin`);
  const cookie = (await owner.context.cookies()).find(({ name }) => name.startsWith('cuatro_owner'));
  assert.deepEqual(
    [cookie.secure, cookie.httpOnly, cookie.sameSite, cookie.path],
    [true, true, 'Strict', `${new URL(base).pathname}api/admin`],
  );

  await owner.page.waitForFunction(() => navigator.serviceWorker.controller);
  await server.kill();
  await owner.page.reload();
  await owner.sees('No connection');
  await server.run();
  await owner.sees(hosting.download);
  await owner.leave();
}
