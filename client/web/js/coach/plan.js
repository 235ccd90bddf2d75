/** The plan behind a mistake that is settled far ahead: what is certain, and what the best line shows. */
import { boardQuery, seatAt } from '../board/cells.js';
import { known, language, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { button, card } from '../ui/parts.js';
import { bestScore } from './outcomes.js';
import { words } from './plan-text.js';
import { factsOf, reasonSentence } from './reasons.js';
import { words as coach } from './text.js';

/** A plan names this many of its only moves, and counts the rest. */
const ONLY_MOVES_NAMED = 3;
const TOPICS = { double_threat: 'tips', stacked_threats: 'stacking', zugzwang: 'parity' };

/** @typedef {{ reason: Wire.MoveReason, scores: (number | null)[], ply: number }} Mistake */

/** @param {string[]} items @param {Intl.ListFormatType} [type] */
const list = (items, type) => new Intl.ListFormat(language, { type }).format(items);

/**
 * Why a move was a mistake. For one with a plan, it is the part that holds against every defence.
 * @param {Mistake} mistake
 */
export function mistakeSentence({ reason, scores, ply }) {
  const { plan, discs, better, answers } = reason;
  if (!plan) return reasonSentence(reason);
  const kept = words.kept(list(answers.map(String), 'disjunction'), bestScore(scores) > 0);
  if (plan.start_ply > ply) return `${words.allowed(discs)} ${kept}`;
  return `${words.missed(Number(better[0]), discs)} ${answers.length > 1 ? kept : ''}`.trim();
}

/** @param {Wire.Plan} plan @param {string} side The winner. */
function bestLineSentences({ line, ending, threats, own_row: ownRow, quiet_plies: quiet }, side) {
  const facts = factsOf(threats, 0, 0);
  const named = quiet.slice(0, ONLY_MOVES_NAMED).map((ply) => words.move(ply + 1, line[ply]));
  if (quiet.length > named.length) named.push(words.more(quiet.length - named.length));
  return [
    known(words.endings, ending)?.(side, facts),
    ending === 'zugzwang' && (ownRow ? words.ownRow : words.otherRow)(facts.row % 2 === 1),
    named.length > 0 && words.onlyMoves(list(named)),
  ];
}

/**
 * @param {Mistake} mistake
 * @param {{ starter: Wire.Seat, board: Wire.Board }} game
 * @param {boolean} analysis Whether the server has an analysis board to try defences on.
 */
export function planCard(mistake, { starter, board }, analysis) {
  const { plan } = mistake.reason;
  if (!plan) return null;
  const name = t.discs[seatAt(starter, plan.start_ply)];
  const side = language === 'es' ? name.toLowerCase() : name;
  /** @param {string} label @param {unknown[]} sentences */
  const part = (label, ...sentences) =>
    h('p', '', h('b', '', `${label}: `), sentences.filter(Boolean).join(' '));
  const afterFirstMove = plan.line.slice(0, plan.start_ply + 1);
  const tryIt = `analysis?moves=${afterFirstMove}${starter === 2 ? '&starter=2' : ''}${boardQuery(board)}`;
  return card(
    words.title,
    part(words.certain, mistakeSentence(mistake)),
    part(words.bestLine, ...bestLineSentences(plan, side)),
    plan.follow_up_ply !== null && h('p', '', words.followUp(side, plan.follow_up_ply + 1)),
    h(
      'div',
      'row wrap',
      analysis && button(words.tryDefences, tryIt, { icon: 'analysis', key: 'defences' }),
      button(coach.help, `help/${known(TOPICS, plan.ending) ?? 'tips'}`, { icon: 'help', key: 'plan-help' }),
    ),
  );
}
