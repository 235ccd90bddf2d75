// Screenshots of every screen, to look over after a change of design.
//   npm run gallery -- FOLDER [small|phone|sideways|desktop] [es-ES|en-GB]
import { join } from 'node:path';
import { Stage } from '../support/stage.js';
import { tour } from '../support/tour.js';

const [folder = 'target/gallery', screen = 'phone', locale = 'es-ES'] = process.argv.slice(2);
const stage = await new Stage().open();
let stops = 0;
try {
  await tour(stage, { screen, locale }, ['Ana', 'Luis', 'Marta', 'Diego'], async ({ page }, name) => {
    const number = String(++stops).padStart(2, '0');
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      await page.screenshot({ path: join(folder, `${screen}-${colorScheme}-${number}-${name}.png`) });
    }
  });
} finally {
  await stage.clear().finally(() => stage.close());
}
