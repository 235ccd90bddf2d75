/** Rules, controls, score, tips, strategy and history. */
import { ROWS } from '../board/cells.js';
import { figure, slot } from '../board/frame.js';
import { DIAGRAMS } from '../text/diagrams.js';
import { known, language, levelName, LEVELS, t } from '../text/index.js';
import { fill, h, still } from '../ui/dom.js';
import { setTitle } from '../ui/notices.js';
import { disc, heading } from '../ui/parts.js';

/** The best score that earns Expert, and Pro, at each level. */
const RANKS = [
  [900, 1500],
  [300, 900],
  [200, 600],
  ['—', 100],
];

/** @param {string[]} texts */
const paragraphs = (texts) => texts.map((text) => h('p', '', text));

/** @param {string[]} texts */
const list = (texts) =>
  h(
    'ul',
    '',
    texts.map((text) => h('li', '', text)),
  );

/** @param {string[]} titles @param {import('../ui/dom.js').Child[][]} rows */
const table = (titles, rows) =>
  h(
    'table',
    '',
    h(
      'thead',
      '',
      h(
        'tr',
        '',
        titles.map((title) => h('th', { scope: 'col' }, title)),
      ),
    ),
    h(
      'tbody',
      '',
      rows.map(([first, ...rest]) =>
        h(
          'tr',
          '',
          h('th', { scope: 'row' }, first),
          rest.map((cell) => h('td', '', cell)),
        ),
      ),
    ),
  );

/** @param {keyof typeof DIAGRAMS} name @param {string} caption */
function diagram(name, caption) {
  const { moves, threats, play } = DIAGRAMS[name];
  const marks = threats.map(({ cell: [column, row], seat }) => slot('next', { column, row }, disc(seat)));
  if (play) marks.push(slot('sign', { column: play.cell[0], row: play.cell[1] }, play.good ? '✓' : '✕'));
  // The captions speak of rows, which a board does not number.
  for (let row = 1; row <= ROWS; row++) marks.push(slot('row-number', { column: 1, row }, row));
  return h(
    'figure',
    '',
    figure(
      { moves, starter: 1 },
      threats.flatMap(({ discs }) => discs),
      marks,
    ),
    h('figcaption', '', caption),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, param, signal }) {
  const help = (await (language === 'es' ? import('../text/help-es.js') : import('../text/help-en.js')))
    .default;
  if (signal.aborted) return;
  const { rules, controls, score, tips, strategy, levels, questions, history } = help;
  /** @param {{ title: string, text: string }} part */
  const topic = ({ title, text }) => [h('h3', { tabindex: -1 }, title), h('p', '', text)];
  const keys = controls.rows.map(([names, does]) => [names.map((name) => h('kbd', '', name)), does]);

  /** @type {[string, import('../ui/dom.js').Child[]][]} */
  const parts = [
    [rules.title, [list(rules.items)]],
    [controls.title, [h('p', '', controls.lead), table(controls.head, keys), h('p', '', controls.note)]],
    [
      score.title,
      [
        paragraphs(score.text),
        table(
          [t.level, t.ranks.expert, t.ranks.pro],
          LEVELS.map((level, index) => [levelName(level), ...RANKS[index]]),
        ),
      ],
    ],
    [tips.title, [list(tips.items)]],
    [
      strategy.title,
      [
        h('p', '', strategy.lead),
        topic(strategy.parity),
        h('div', 'diagrams', diagram('odd', strategy.odd), diagram('even', strategy.even)),
        topic(strategy.stacking),
        diagram('stacked', strategy.stacked),
        topic(strategy.poison),
        diagram('poisoned', strategy.poisoned),
        topic(strategy.counting),
      ],
    ],
    [levels.title, levels.text.map((text, index) => topic({ title: levelName(LEVELS[index]), text }))],
    [questions.title, questions.items.map(topic)],
    [history.title, [paragraphs(history.text)]],
  ];
  const sections = parts.map(([title, content]) =>
    h('section', 'card prose', h('h2', { tabindex: -1 }, title), ...content),
  );
  const contents = sections.map((section, index) => {
    const onclick = () => {
      section.querySelector('h2')?.focus({ preventScroll: true });
      section.scrollIntoView({ behavior: still() ? 'auto' : 'smooth' });
    };
    return h('button', { class: 'button', onclick }, parts[index][0]);
  });
  setTitle(t.nav.help);
  fill(
    root,
    h(
      'div',
      'page',
      heading(help.title),
      h('nav', { class: 'contents', 'aria-label': help.contents }, contents),
      sections,
    ),
  );

  // `help/stacking` and the like open at their part. The router scrolls first, once this returns.
  const { parity, stacking, poison, counting } = strategy;
  const wanted = known({ tips, parity, stacking, poison, counting }, param)?.title;
  const target = [...root.querySelectorAll('h2, h3')].find((title) => title.textContent === wanted);
  if (target instanceof HTMLElement) {
    requestAnimationFrame(() => {
      target.focus({ preventScroll: true });
      target.scrollIntoView();
    });
  }
}
