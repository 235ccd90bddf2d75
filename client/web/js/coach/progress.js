/** A player's accuracy and mistakes over time, and what to practise next. */
import { asPlayer } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { known, t } from '../text/index.js';
import { fill, h } from '../ui/dom.js';
import { attempt, setTitle } from '../ui/notices.js';
import { blank, button, card, heading, hint } from '../ui/parts.js';
import { ownDate } from './calendar.js';
import { catchUp } from './catch-up.js';
import { accuracyChart, mean, mistakeCharts, progressTable } from './progress-charts.js';
import { words } from './progress-text.js';
import { recordList } from './puzzle-record.js';
import { words as puzzleWords } from './puzzle-text.js';
import { mistakeName } from './reasons.js';
import { words as coach } from './text.js';

/** @param {Wire.Progress} progress */
function gameCards({ games, practise, mistakes_waiting: named, deep_waiting: deep }) {
  const waiting = named + deep;
  const theme = practise && known(coach.themes, practise);
  const average = Math.round(mean(games.map(({ accuracy }) => accuracy)));
  return [
    card(
      words.practise,
      h('p', '', practise ? words.practiseText(mistakeName(practise)) : words.nothingToPractise),
      theme && button(theme, `puzzles?theme=${practise}`, { kind: 'primary', key: 'practise' }),
      practise === 'deep' && button(words.toTrainer, 'trainer', { kind: 'primary', key: 'practise' }),
      waiting > 0 && button(words.waiting(waiting), 'puzzles/mine', { key: 'mine' }),
    ),
    card(words.accuracy, accuracyChart(games), hint(words.accuracyText(average, games.length))),
    card(words.mistakes, mistakeCharts(games), progressTable(games)),
  ];
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, signal }) {
  /** @returns {Promise<Wire.Progress>} */
  const read = () => asPlayer('GET', `me/progress?${ownDate()}`, { signal });
  const [body, note] = [h('div', 'stack paired'), h('div', { class: 'stack', role: 'status' })];
  let progress = await read();

  /** @param {boolean} busy */
  function draw(busy) {
    const { games, unreviewed, puzzles } = progress;
    const nothing = !games.length && !busy;
    fill(
      body,
      games.length > 0 && gameCards(progress),
      nothing &&
        blank(h('h2', '', words.empty), words.emptyText, button(t.nav.play, 'play', { kind: 'primary' })),
      puzzles.solved > 0 && card(puzzleWords.record, recordList(puzzles)),
    );
    const more = unreviewed.length > 0 && button(words.unreviewed(unreviewed.length), () => attempt(update));
    fill(note, busy ? hint(words.reviewing) : more);
  }

  async function update() {
    draw(true);
    try {
      await catchUp(progress.unreviewed, signal);
      progress = await retrying(read, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      draw(false);
    }
  }

  setTitle(words.title);
  fill(root, h('div', 'page wide', heading(words.title), note, body, hint(words.counted)));
  if (progress.unreviewed.length) attempt(update);
  else draw(false);
}
