/** Tours every screen at one size in both themes, and measures each at every size. */
import assert from 'node:assert/strict';
import { axeViolations, COLOUR_RULES } from './axe.js';
import { SCREENS } from './browser.js';
import { tour } from './tour.js';

const AWKWARD_NAMES = ['<img src=x>', 'عبد الرحمن بن خلدون', '🎉'.repeat(20), 'W'.repeat(20)];

function layoutFaults(width) {
  const faults = [];
  if (document.documentElement.scrollWidth > width) faults.push('scrolls sideways');
  const dialog = document.querySelector('dialog[open]');
  if (dialog && dialog.scrollWidth > dialog.clientWidth) faults.push('its dialog scrolls sideways');
  if (document.querySelector('img[src=x]')) faults.push('a name became markup');
  if (/undefined|\[object|NaN|null/.test(document.body.innerText)) faults.push('a string is missing');
  const line = document.querySelector('.status .line');
  if (line?.scrollWidth > line?.clientWidth) faults.push('the status is cut short');
  const lefts = [...document.querySelectorAll('.column')].map(
    (column) => column.getBoundingClientRect().left,
  );
  if (lefts[0] > lefts[6]) faults.push('the board runs right to left');
  const [places, dot] = ['.nav', '.connection'].map((part) =>
    document.querySelector(part).getBoundingClientRect(),
  );
  if (places.width && places.top < dot.bottom && places.left > 0 && places.right > dot.left)
    faults.push('the connection’s dot sits on the places');
  return faults;
}

/** What must be seen with the board, and is not: whose turn it is, what is said, and the first row of buttons. */
export async function outOfView() {
  if (!document.querySelector('.table')) return [];
  // The page hears of a new size at the end of its next frame.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  scrollTo(0, 0);
  const bar = document.querySelector('.nav').getBoundingClientRect();
  const floor = bar.top > innerHeight / 2 ? bar.top : innerHeight;
  return ['.board', '.status', '.saying p', '.prompt', '.cover .button', '.actions .button'].flatMap(
    (part) => {
      const box = document.querySelector(part)?.getBoundingClientRect();
      return box && (box.top < 0 || box.bottom > floor + 0.5) ? [`${part} is out of view`] : [];
    },
  );
}

/** Shows a toast, and names the controls under it. The board's columns count from its frame down. */
async function underToast(text) {
  // A dialog stands over everything, toasts too.
  if (document.querySelector('dialog[open]')) return [];
  scrollTo(0, 0);
  (await import(document.querySelector('link[href$="ui/notices.js"]').href)).toast(text);
  const note = document.querySelector('.toast');
  const { left, right, top, bottom } = note.getBoundingClientRect();
  note.remove();
  return [...document.querySelectorAll('a, button:not(.column), input, textarea, summary, .board .frame')]
    .filter((control) => {
      const box = control.getBoundingClientRect();
      const under = box.left < right && box.right > left && box.top < bottom && box.bottom > top;
      return under && control.checkVisibility({ visibilityProperty: true });
    })
    .map((control) => `a toast covers ${control.textContent || control.outerHTML}`);
}

const SIZES = {
  sideways: SCREENS.sideways.viewport,
  'the narrowest desktop': { width: 860, height: 600 },
  small: SCREENS.small.viewport,
  desktop: SCREENS.desktop.viewport,
};

/** Measuring needs layout alone, and a page of opacity 0 is not painted. */
const setOpacity = (page, value) =>
  page.evaluate((value) => (document.documentElement.style.opacity = value), value);

export async function inspectEveryScreen(stage, { locale, screen }) {
  const faults = [];
  // Each stop begins in the theme in which the last one ended.
  const themes = ['light', 'dark'];
  await tour(stage, { locale, screen }, AWKWARD_NAMES, async ({ page, t }, stop, name) => {
    const note = (where, found) => faults.push(...found.map((fault) => `${stop}, ${where}: ${fault}`));
    if (name) await page.locator('main').getByText(name).first().waitFor();
    note(themes[0], await axeViolations(page));
    const [colorScheme] = themes.reverse();
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    note(colorScheme, await axeViolations(page, COLOUR_RULES));

    await setOpacity(page, '0');
    for (const size of [...Object.keys(SIZES).filter((each) => each !== screen), screen]) {
      await page.setViewportSize(SIZES[size]);
      note(size, await page.evaluate(layoutFaults, SIZES[size].width));
      if (size === 'sideways') continue;
      note(size, await page.evaluate(outOfView));
      note(size, await page.evaluate(underToast, t.errors.device_removed));
    }
    await setOpacity(page, '');
    // A tour that is cut short still tells what it had found.
  }).catch((error) => faults.push(error.stack));
  assert.deepEqual(faults, [], faults.join('\n'));
}
