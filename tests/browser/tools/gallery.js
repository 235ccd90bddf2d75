// Screenshots of every screen, light and dark, and sheets of them to look over after a change of design.
//   npm run gallery -- FOLDER [es-ES|en-GB] [small|phone|sideways|desktop]… [--leg classScreens]… [--theme light]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { SCREENS } from '../support/browser.js';
import { classScreens, otherBoards, savedStudies } from '../support/gallery-legs.js';
import { Stage } from '../support/stage.js';
import { LEGS, tour } from '../support/tour.js';

const several = { type: 'string', multiple: true };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { leg: several, theme: several },
});
const [folder = 'target/gallery', locale = 'es-ES', ...asked] = positionals;
const sizes = asked.length ? asked : ['phone', 'small', 'desktop'];
const themes = values.theme ?? ['dark', 'light'];
/** Each tour has a server and a person of its own. */
const TOURS = [LEGS, [otherBoards, savedStudies, classScreens]];
/** The columns and rows of a sheet, which is 2,000 px wide. */
const GRIDS = { small: [6, 3], phone: [6, 2], sideways: [3, 4], desktop: [3, 4] };

/** What a browser prints with. */
const MARGINS = { top: '1cm', right: '1cm', bottom: '1cm', left: '1cm' };

const shots = new Map();

async function shoot({ page }, name) {
  for (const size of [...sizes].reverse()) {
    await page.setViewportSize(SCREENS[size].viewport);
    await page.evaluate(() => scrollTo(0, 0));
    for (const colorScheme of themes) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      const set = `${locale}-${size}-${colorScheme}`;
      const path = join(folder, set, `${name}.png`);
      await page.screenshot({ path });
      shots.set(set, [...(shots.get(set) ?? []), { name, path }]);
    }
  }
  if (await page.locator('.card-sheet, .key-sheet').count())
    await page.pdf({ path: join(folder, `${locale}-${name}.pdf`), format: 'A4', margin: MARGINS });
}

async function makeSheets(browser, set, all) {
  const [columns, rows] = GRIDS[set.split('-')[2]];
  const page = await browser.newPage({ viewport: { width: 2000, height: 100 } });
  for (let sheet = 1; all.length; sheet++) {
    const cells = all.splice(0, columns * rows).map(({ name, path }) => {
      const png = readFileSync(path, 'base64');
      return `<div>${name}<img src="data:image/png;base64,${png}" width="100%"></div>`;
    });
    const grid = `display: grid; grid-template-columns: repeat(${columns}, 1fr); gap: 4px 12px`;
    await page.setContent(`<body style="${grid}; background: #999; font: 16px sans-serif">${cells.join('')}`);
    await page.screenshot({ path: join(folder, `${set}-${sheet}.png`), fullPage: true });
  }
}

const stage = await new Stage().open();
try {
  for (const all of TOURS) {
    const legs = all.filter(({ name }) => values.leg?.includes(name) ?? true);
    if (!legs.length) continue;
    // A tour that is cut short still leaves the sheets of what it saw.
    await tour(stage, { screen: sizes[0], locale }, ['Ana', 'Luis', 'Marta', 'Diego'], shoot, legs).catch(
      (error) => {
        console.error(error);
        process.exitCode = 1;
      },
    );
  }
  for (const [set, all] of shots) await makeSheets(stage.browser, set, all);
} finally {
  await stage.clear().finally(() => stage.close());
}
