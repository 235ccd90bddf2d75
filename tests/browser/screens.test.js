import assert from 'node:assert/strict';
import { test } from 'node:test';
import { axeViolations } from './support/axe.js';
import { SCREENS } from './support/browser.js';
import { useStage } from './support/stage.js';
import { tour } from './support/tour.js';

const stage = useStage();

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
  return faults;
}

// Each language is toured at one size in both themes, and measured at every size.
for (const [locale, screen] of [
  ['es-ES', 'small'],
  ['en-GB', 'desktop'],
]) {
  test(`every screen passes axe, fits, and shows awkward names as text (${locale}, ${screen})`, async () => {
    const faults = [];
    await tour(stage, { locale, screen }, AWKWARD_NAMES, async ({ page }, stop, name) => {
      const note = (where, found) => faults.push(...found.map((fault) => `${stop}, ${where}: ${fault}`));
      if (name) await page.locator('main').getByText(name).first().waitFor();
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
        note(colorScheme, await axeViolations(page));
      }
      for (const size of ['sideways', ...['small', 'desktop'].filter((each) => each !== screen), screen]) {
        await page.setViewportSize(SCREENS[size].viewport);
        note(size, await page.evaluate(layoutFaults, SCREENS[size].viewport.width));
      }
    });
    assert.deepEqual(faults, []);
  });
}
