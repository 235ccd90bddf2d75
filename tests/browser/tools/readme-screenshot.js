// Regenerates docs/screenshot.png: one real game, on a desktop and on the rival's phone.
import { join } from 'node:path';
import { playOut } from '../support/match.js';
import { REPOSITORY } from '../support/server.js';
import { Stage } from '../support/stage.js';

const stage = await new Stage().open();
try {
  const ana = await stage.person({ viewport: { width: 1100, height: 740 }, deviceScaleFactor: 2 });
  const luis = await stage.person({
    screen: 'phone',
    locale: 'es-ES',
    colorScheme: 'dark',
    deviceScaleFactor: 2,
  });
  await luis.join(await ana.invite('Ana', { clock: [180, 2] }), 'Luis');
  await playOut([ana, luis], '44443553352256');
  await ana.column(3).hover();
  await ana.page.locator('.toast').waitFor({ state: 'detached' });

  const images = [];
  for (const { page } of [ana, luis]) {
    const png = (await page.screenshot()).toString('base64');
    images.push(
      `<img src="data:image/png;base64,${png}" height="740" style="border-radius: 20px; outline: 1px solid #8886">`,
    );
  }
  const sheet = await stage.browser.newPage({ viewport: { width: 1500, height: 744 } });
  await sheet.setContent(
    `<body style="margin: 2px; display: flex; justify-content: space-between">${images.join('')}`,
  );
  await sheet.screenshot({ path: join(REPOSITORY, 'docs/screenshot.png'), omitBackground: true });
} finally {
  await stage.clear().finally(() => stage.close());
}
