// Draws the PNG icons from icon.svg, with the margin that a maskable icon needs. It needs pngquant.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from '../support/browser.js';
import { REPOSITORY } from '../support/server.js';

const folder = join(REPOSITORY, 'client/web/icons');
const drawing = readFileSync(join(folder, 'icon.svg'), 'utf8');
const browser = await launchChromium();
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 10vw; background: #2a52dc; line-height: 0">${drawing}`);
  const path = join(folder, `icon-${size}.png`);
  await page.screenshot({ path });
  // The small one counts towards a first visit.
  execFileSync('pngquant', ['--force', '--nofs', '--strip', '--output', path, '32', path]);
}
await browser.close();
