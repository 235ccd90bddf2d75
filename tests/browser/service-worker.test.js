/** The service worker's answer to a navigation, with no browser. `push.test.js` runs it in one. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';

const ROOT = 'https://example.org/';
const SOURCE = readFileSync(new URL('../../client/web/js/sw.js', import.meta.url), 'utf8');

async function navigate(path, status) {
  const listeners = {};
  const fetch = async () => new Response('From the network', { status });
  const self = {
    registration: { scope: ROOT },
    addEventListener: (type, listener) => (listeners[type] = listener),
  };
  runInNewContext(SOURCE, { self, fetch, Response, navigator: { languages: ['en'] } });
  let answer = fetch();
  listeners.fetch({ request: { mode: 'navigate', url: ROOT + path }, respondWith: (own) => (answer = own) });
  return (await answer).text();
}

test('a proxy’s error page gives way to the offline screen, and no other answer does', async () => {
  for (const status of [502, 503, 504, 521]) assert.match(await navigate('people', status), /No connection/);
  for (const status of [200, 404, 429]) assert.equal(await navigate('people', status), 'From the network');
  assert.equal(await navigate('api/me/export', 502), 'From the network');
});
