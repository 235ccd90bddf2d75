/** A class that is set up through the protocol. */
import { Bot } from './bot.js';

/** Signs in with a key or a card, without a browser. */
export async function signedIn(base, key) {
  const bot = Object.assign(new Bot(), { base });
  bot.token = (await bot.api('POST', 'keys', { key })).token;
  return bot;
}

/** Types a key or a card into the page, as on a computer that knows nobody. */
export async function typeKey(person, key) {
  await person.open('key');
  await person.page.locator('input.code').fill(key);
  await Promise.all([person.page.waitForEvent('load'), person.keys('Enter')]);
  await person.page.locator('body:not(.loading) h1').waitFor({ state: 'attached' });
}

/** Changes screen without loading the page again. */
export async function goTo(person, path) {
  await person.page.evaluate((href) => {
    history.pushState(null, '', href);
    dispatchEvent(new Event('popstate'));
  }, person.base + path);
  await person.page.locator('body:not(.loading) h1').waitFor({ state: 'attached' });
}
