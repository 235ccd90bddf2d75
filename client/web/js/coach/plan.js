/** The plan behind a mistake that is settled far ahead: what is certain, and what the best line shows. */
import { boardQuery, nameOf, seatAt } from '../board/cells.js';
import { go } from '../navigation.js';
import { known, language, t } from '../text/index.js';
import { h } from '../ui/dom.js';
import { button, card } from '../ui/parts.js';
import { draftWith, keepDraft, newDraft } from './drafts.js';
import { bestScore } from './outcomes.js';
import { words } from './plan-text.js';
import { cellList, reasonSentence } from './reasons.js';
import { words as coach } from './text.js';

/** A plan names this many of its only moves, and counts the rest. */
const ONLY_MOVES_NAMED = 3;
const TOPICS = { double_threat: 'tips', stacked_threats: 'stacking', zugzwang: 'parity' };

/** @typedef {{ reason: Wire.MoveReason, scores: (number | null)[], ply: number, starter: Wire.Seat }} Mistake */

/** @param {(string | number)[]} items @param {Intl.ListFormatType} [type] */
const list = (items, type) => new Intl.ListFormat(language, { type }).format(items.map(String));

/** The name of whoever plays that ply, for the middle of a sentence. @param {Wire.Seat} starter @param {number} ply */
function sideAt(starter, ply) {
  const name = t.discs[seatAt(starter, ply)];
  return language === 'es' ? name.toLowerCase() : name;
}

/**
 * Why a move was a mistake. For one with a plan, it is the part that holds against every defence.
 * @param {Mistake} mistake
 */
export function mistakeSentence({ reason, scores, ply, starter }) {
  const { plan, discs, better, answers } = reason;
  if (!plan) return reasonSentence(reason);
  const winner = sideAt(starter, plan.start_ply);
  if (plan.start_ply === ply) {
    const others = answers.filter((column) => String(column) !== better[0]);
    return words.missed(winner, discs, better[0], list(others, 'disjunction'));
  }
  const instead = bestScore(scores) > 0 ? words.wouldWin : words.wouldDraw;
  return words.allowed(winner, discs, instead(list(answers, 'disjunction'), sideAt(starter, ply)));
}

/** @param {Wire.Plan} plan @param {Wire.Seat} starter */
function bestLineSentence(plan, starter) {
  const { line, threats, start_ply: start, quiet_plies: quiet } = plan;
  const [column, row] = threats[0];
  const it = { winner: sideAt(starter, start), loser: sideAt(starter, start + 1), column, row };
  const named = quiet.slice(0, ONLY_MOVES_NAMED).map((ply) => words.move(ply + 1, line[ply]));
  if (quiet.length > named.length) named.push(words.more(quiet.length - named.length));
  const endings = {
    double_threat: words.doubleThreat(cellList(threats)),
    stacked_threats: words.stacked(it),
  };
  const byWaiting = plan.own_row ? words.ownRow(it, start % 2 === 0) : words.otherRow(it);
  return words.bestLine(it.winner, list(named), known(endings, plan.ending) ?? byWaiting);
}

/** @param {Wire.Plan} plan */
const ruleSentence = ({ follow_up_ply: ply, follow_up_column: column }) =>
  ply === null || !column ? '' : words.followUp(ply + 1, column);

/**
 * What to say while the line is played out, once `shown` is on the board.
 * @param {Mistake} mistake
 * @param {string} shown
 */
export function lineSentence(mistake, shown) {
  const ply = shown.length - 1;
  const only = mistake.reason.plan?.quiet_plies.includes(ply);
  return only ? words.onlyMove(ply + 1, shown[ply]) : mistakeSentence(mistake);
}

/**
 * Opens the analysis board after the winner's first move. Its move list has the best line, with a comment at each
 * only move and where the rule takes over.
 * @param {Wire.Plan} plan
 * @param {Wire.Seat} starter
 * @param {Wire.Board} size
 */
function openInAnalysis(plan, starter, size) {
  const [{ line, quiet_plies: quiet, follow_up_ply: rule }, board] = [plan, nameOf(size)];
  const comments = Object.fromEntries(
    quiet.map((ply) => [line.slice(0, ply), words.onlyMove(ply + 1, line[ply])]),
  );
  if (rule !== null) comments[line.slice(0, rule)] = ruleSentence(plan);
  keepDraft(draftWith(line, starter, board) ?? newDraft({ starter, board, lines: [line], line, comments }));
  const moves = line.slice(0, plan.start_ply + 1);
  return go(`analysis?moves=${moves}${starter === 2 ? '&starter=2' : ''}${boardQuery(size)}`);
}

/** @param {string} sentence */
function paragraph(sentence) {
  const comma = sentence.indexOf(',');
  return sentence && h('p', '', h('b', '', sentence.slice(0, comma)), sentence.slice(comma));
}

/**
 * @param {Mistake} mistake
 * @param {Wire.Board} board
 * @param {boolean} analysis Whether the server has an analysis board to try defences on.
 */
export function planCard(mistake, board, analysis) {
  const [{ plan }, { starter }] = [mistake.reason, mistake];
  if (!plan) return null;
  const tryIt = () => openInAnalysis(plan, starter, board);
  return card(
    words.title,
    [mistakeSentence(mistake), bestLineSentence(plan, starter), ruleSentence(plan)].map(paragraph),
    h(
      'div',
      'row wrap',
      analysis && button(words.tryDefences, tryIt, { icon: 'analysis', key: 'defences' }),
      button(coach.help, `help/${known(TOPICS, plan.ending) ?? 'tips'}`, { icon: 'help', key: 'plan-help' }),
    ),
  );
}
