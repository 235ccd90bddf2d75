/** What the people at a board can do besides dropping discs. */
import { known, t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { may } from './allowed.js';

/** @import { Session } from './session.js' */

/**
 * The N key and its button: starts the next game. A game that has begun is given up, after a question.
 * @param {Session} session
 */
export async function newGame(session) {
  // If the last disc is still falling, wait: it may end the game, and its result must stay on screen.
  const wasOver = Boolean(session.state?.game.result);
  await session.settled();
  const { state } = session;
  if (!state || session.room.givingUp || document.querySelector('dialog[open]')) return;
  const { number: game, result } = state.game;
  const type = state.mode === 'local' ? 'restart' : 'resign';
  if (result) {
    if (!wasOver || !may(state, 'rematch')) return;
    if (state.clock && !(await (await import('./timed-games.js')).mayStartTimed(state))) return;
    return session.send({ type: 'rematch', game });
  }
  if (!session.pending && !may(state, type)) return toast(t.alreadyNew);
  const goesOn = session.asLongAs((now) => now.game.number === game && !now.game.result);
  if (!(await confirmed(known(t.giveUp, state.mode) ?? t.giveUp.online, goesOn))) return;
  /** @type {Wire.ClientMessage[]} */
  const next = state.mode === 'online' || state.mode === 'local' ? [] : [{ type: 'rematch', game }];
  session.giveUp([{ type, game }, ...next]);
}

/** @param {Wire.State} state */
export const reviewButton = ({ game }) =>
  game.result && game.moves ? button(t.review, `g/${game.id}`, { icon: 'review' }) : null;

/** @param {Session} session */
export function shareButton(session) {
  const open = () =>
    import('./share.js').then(
      ({ openShare }) => openShare(session),
      () => toast(t.errors.network),
    );
  return button(t.shareGame, open, { icon: 'share', iconOnly: true, key: 'share' });
}

/**
 * For a room with one person or one device.
 * @param {Session} session
 * @param {Wire.State} state
 */
export function soloActions(session, state) {
  const over = Boolean(state.game.result);
  return row(
    button(over ? t.again : t.newGame, () => newGame(session), {
      icon: 'again',
      kind: over ? 'primary' : undefined,
    }),
    reviewButton(state),
    shareButton(session),
  );
}
