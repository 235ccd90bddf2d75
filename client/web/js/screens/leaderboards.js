/** The best players at each level, among those who choose to appear. */
import { reportButton } from '../admin/report.js';
import { api } from '../net/api.js';
import { identify, me, updateProfile } from '../net/identity.js';
import { render } from '../navigation.js';
import { isolated, known, levelName, LEVELS, number, rankName, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { toggle } from '../ui/forms.js';
import { morePages } from '../ui/lists.js';
import { attempt, setTitle } from '../ui/notices.js';
import { blank, button, heading, hint, tabs } from '../ui/parts.js';

/** @param {Wire.Leader} leader */
const line = ({ place, name, rank, you, best_score: score, best_streak: streak }) =>
  h(
    'tr',
    you ? 'you' : '',
    h('td', '', h('span', `place place${place}`, place)),
    h(
      'th',
      { scope: 'row' },
      isolated(name),
      h('small', '', [you && t.you, rank && rankName(rank)].filter(Boolean).join(' · ')),
    ),
    h('td', '', number(score)),
    h('td', '', number(streak)),
  );

/**
 * The first three players of the table, drawn as a podium.
 * @param {Wire.Leader[]} leaders
 */
const podium = (leaders) =>
  h(
    'ol',
    { class: 'podium', 'aria-hidden': true },
    leaders
      .slice(0, 3)
      .map(({ place, name, best_score: score }, index) =>
        h(
          'li',
          `step${index + 1}`,
          h('strong', '', isolated(name)),
          h('span', '', t.points(score)),
          h('b', '', place),
        ),
      ),
  );

/** @param {import('../navigation.js').Page} page */
export async function show({ root, query, signal }) {
  const level = LEVELS.find((name) => name === query.get('level')) ?? LEVELS[0];
  // A visitor with no cookie can read the leaderboard too.
  await identify().catch(() => null);
  /** @type {Wire.Leaderboard} */
  const { entries, next, you } = await api('GET', `leaderboards/${level}`, { signal });
  const body = h('tbody', '', entries.map(line));
  // The person's own line stands below the others until its page is shown.
  const own = h('tbody', 'own', you && !entries.some((entry) => entry.you) && line(you));
  const more = morePages(next, async (after) => {
    /** @type {Wire.Leaderboard} */
    const page = await api('GET', `leaderboards/${level}${after}`);
    body.append(...page.entries.map(line));
    entries.push(...page.entries);
    if (page.entries.some((entry) => entry.you)) fill(own);
    return page.next;
  });

  const titles = ['#', t.player, t.stats.best_score, t.stats.best_streak].map((title) =>
    h('th', { scope: 'col' }, title),
  );
  const links = LEVELS.map((name) => ({
    label: levelName(name),
    href: `leaderboards?level=${name}`,
    current: name === level,
  }));
  /** @param {boolean} leaderboard */
  const appear = async (leaderboard) => {
    await attempt(() => updateProfile({ leaderboard }));
    if (!signal.aborted) await render(false);
  };
  const play = button(t.nav.play, `play/${level}`, { kind: 'primary' });
  const table = entries.length
    ? [
        h('table', 'leaders', h('thead', '', h('tr', '', titles)), body, own),
        more,
        reportButton(() => entries),
      ]
    : blank(h('h2', '', t.noLeaders), t.noLeadersHint, play);
  const aside = h(
    'div',
    'stack',
    entries.length > 0 && h('div', 'card showcase', podium(entries), hint(known(t.levelHints, level)), play),
    me &&
      h(
        'div',
        'card',
        toggle(t.appear, t.appearHint, () => Boolean(me?.leaderboard), appear),
      ),
  );
  setTitle(t.nav.leaderboards);
  fill(
    root,
    h(
      'div',
      'page wide',
      heading(t.nav.leaderboards),
      tabs(t.level, links),
      h('div', 'split', h('div', 'card', table), aside),
    ),
  );
}
