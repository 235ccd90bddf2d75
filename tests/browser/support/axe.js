import { readFileSync } from 'node:fs';

const SOURCE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Every rule of axe-core's defaults, and WCAG 2.2's target size. */
const EVERY_RULE = { rules: { 'target-size': { enabled: true } } };
/** All that a change of theme can break. */
export const COLOUR_RULES = { runOnly: ['color-contrast', 'link-in-text-block'] };

export async function axeViolations(page, rules = EVERY_RULE) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${SOURCE}; null`);
  return page.evaluate(async (rules) => {
    const { violations } = await window.axe.run({ ...rules, resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
  }, rules);
}
