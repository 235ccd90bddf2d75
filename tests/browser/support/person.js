import assert from 'node:assert/strict';
import * as settings from '../../../client/web/js/screens/settings-text.js';
import en from '../../../client/web/js/text/en.js';
import es from '../../../client/web/js/text/es.js';
import { SCREENS } from './browser.js';
import { addLag } from './lag.js';

/** Generous, for a loaded machine. Nothing waits this long unless it is failing. */
export const TIMEOUT_MS = 60_000;

/** Whether someone may look at the page: in a script that is no test, or with CUATRO_SHOTS set. */
const TAKES_PICTURES = !process.env.NODE_TEST_CONTEXT || Boolean(process.env.CUATRO_SHOTS);

/** A name as the page puts it in a sentence. */
export const named = (name) => `\u2068${name}\u2069`;

/** Runs in the page, before its own scripts. */
function prepare({ realPace, sound, pictures }) {
  if (!realPace) window.cuatroPace = 0;
  if (!sound) delete window.AudioContext;
  if (!pictures) {
    // Without a graphics card, the board's face and shadow are a quarter of what a move costs.
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync(
      '.face path { visibility: hidden } .frame::before { box-shadow: none }',
    );
  }
  // A screen stays until the next is drawn, and a test is quick enough to type in it.
  addEventListener('routechange', () => {
    for (const old of document.querySelectorAll('main > *')) {
      old.dataset.old = '';
      old.style.pointerEvents = 'none';
    }
  });
  // Toasts and "Copied!" fade, maybe before a slow machine has looked.
  window.passing = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.matches?.('.toasts, .copy-words'))
        window.passing.push(...[...addedNodes].map((node) => node.textContent));
    }
  }).observe(document, { childList: true, subtree: true });
}

/** Someone at a browser of their own, who does things as people do. */
export class Person {
  /** Console errors, exceptions and requests to other hosts. */
  problems = [];
  #expected = [];
  #drops = 0;

  /**
   * `base` is the app's root, with its trailing slash. Without `realPace`, the page has no tap guard and
   * shows the machine's reply at once. Without `sound` it has no audio, which takes CPU even when silent.
   * Other options are the browser context's.
   */
  static async arrive(
    browser,
    base,
    { screen = 'desktop', locale = 'en-GB', realPace, sound, ...options } = {},
  ) {
    const person = new Person();
    person.base = base;
    person.t = locale.startsWith('en') ? { ...en, ...settings.en } : { ...es, ...settings.es };
    person.touch = Boolean(SCREENS[screen].hasTouch);
    person.context = await browser.newContext({
      ...SCREENS[screen],
      locale,
      reducedMotion: 'reduce',
      ...options,
    });
    person.context.setDefaultTimeout(TIMEOUT_MS);
    person.context.on('console', (line) => line.type() === 'error' && person.problems.push(line.text()));
    person.context.on('weberror', (thrown) => person.problems.push(thrown.error().stack));
    person.context.on('request', (request) => {
      if (!request.url().startsWith(base))
        person.problems.push(`A request outside the app: ${request.url()}`);
    });
    await person.context.addInitScript(prepare, { realPace, sound, pictures: TAKES_PICTURES });
    if (process.env.CUATRO_LAG_MS)
      await person.context.addInitScript(addLag, Number(process.env.CUATRO_LAG_MS));
    person.page = await person.context.newPage();
    return person;
  }

  /** Lets through what the browser itself logs about a failure that the test causes. */
  expectErrors(pattern) {
    this.#expected.push(pattern);
  }

  async leave() {
    await this.context.close();
    const unexpected = this.problems.filter((text) => !this.#expected.some((pattern) => pattern.test(text)));
    assert.deepEqual(unexpected, []);
  }

  async open(path) {
    await this.page.goto(new URL(path, this.base).href);
    await this.page.locator('h1').waitFor({ state: 'attached' });
  }

  /** Opens a board on which it is their turn. */
  async play(tab) {
    await this.open(`play/${tab}`);
    await this.hasTurn();
  }

  /** The open dialog if there is one, else the page. */
  get #front() {
    return this.page.locator('dialog[open], body:not(:has(dialog[open]))');
  }

  /** Whatever is not in a screen that is about to be replaced. */
  get #current() {
    return this.page.locator(':not([data-old] *)');
  }

  control(name) {
    const [button, link] = ['button', 'link'].map((role) =>
      this.#front.getByRole(role, { name, exact: true }),
    );
    return button.or(link).and(this.#current).first();
  }

  press(name) {
    return this.touch ? this.control(name).tap() : this.control(name).click();
  }

  /** Confirms the dialog that is about to open. */
  confirm() {
    return this.page.locator('dialog[open] .danger').click();
  }

  field(label) {
    return this.page.getByRole('textbox', { name: label, exact: true }).and(this.#current);
  }

  keys(...keys) {
    return keys.reduce((last, key) => last.then(() => this.page.keyboard.press(key)), Promise.resolve());
  }

  sees(text) {
    const shown = this.page.locator('main > :not([data-old]), .masthead, .toasts, dialog');
    return shown.getByText(text).first().waitFor();
  }

  /** Waits until this page has shown `text` in passing. */
  isTold(text) {
    return this.page.waitForFunction((wanted) => window.passing.includes(wanted), text);
  }

  /** Waits until a screen reader has been told `text`. */
  hears(text) {
    return this.page.getByRole('log').getByText(text).last().waitFor({ state: 'attached' });
  }

  status(text) {
    return this.page.locator('.status').getByText(text, { exact: true }).waitFor();
  }

  hasTurn() {
    return this.page.locator('.board[data-playable=true]:not([data-old] *)').waitFor();
  }

  column(number) {
    return this.page.locator('.column').nth(number - 1);
  }

  async drop(column) {
    const board = this.page.locator('.board[data-playable=true]:not([inert], [data-old] *)');
    const target = board.locator('.column').nth(column - 1);
    // High and low in turn, so that quick taps on one column are no double tap.
    const aim = { force: true, position: { x: 18, y: this.#drops++ % 2 ? 20 : 180 } };
    await (this.touch ? target.tap(aim) : target.click(aim));
  }

  moves() {
    return this.page.locator('.board').getAttribute('data-moves');
  }

  /** Waits until exactly these discs are drawn. */
  async seesBoard(moves) {
    await this.page.locator(`.board[data-moves="${moves}"]`).waitFor();
    assert.equal(await this.page.locator('.board [data-cell]').count(), moves.length);
  }

  /** Calls the API with their cookie. */
  api(path, method = 'GET', body = undefined) {
    return this.page.evaluate(
      async ([url, method, body]) =>
        (await fetch(url, { method, body, headers: { 'content-type': 'application/json' } })).json(),
      [new URL(`api/${path}`, this.base).href, method, JSON.stringify(body)],
    );
  }

  /** Makes an invitation, and gives its link as this browser reaches it. */
  async invite(name, { clock, listed } = {}) {
    await this.open('friend');
    await this.field(this.t.yourName).fill(name);
    if (clock) {
      await this.page.getByRole('radio', { name: this.t.customClock }).check();
      const values = { minutes: Math.floor(clock[0] / 60), seconds: clock[0] % 60, increment: clock[1] };
      for (const [key, value] of Object.entries(values)) {
        await this.page.getByLabel(this.t[key], { exact: true }).fill(String(value));
      }
    }
    if (listed) await this.page.getByRole('switch', { name: this.t.listed }).check();
    await this.press(this.t.createInvitation);
    await this.field(this.t.inviteLink).waitFor();
    return this.page.url();
  }

  async join(link, name) {
    await this.open(link);
    await this.field(this.t.yourName).fill(name);
    await this.press(this.t.join);
    await this.page.locator('.plate.seat2 .detail', { hasText: this.t.you }).waitFor();
  }

  /** Tells the page that it has gone to the background, or come back. */
  setHidden(hidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  }
}
