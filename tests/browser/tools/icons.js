// Draws the PNG icons from icon.svg, with the margin that a maskable icon needs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from '../support/browser.js';
import { REPOSITORY } from '../support/server.js';
import { savePng } from './png.js';

const folder = join(REPOSITORY, 'client/web/icons');
const drawing = readFileSync(join(folder, 'icon.svg'), 'utf8');
const browser = await launchChromium();
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 10vw; background: #2a52dc; line-height: 0">${drawing}`);
  // The small one counts towards a first visit.
  await savePng(browser, await page.screenshot(), join(folder, `icon-${size}.png`), 32);
}
await browser.close();
