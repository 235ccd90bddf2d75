/** What the people at a board can do besides dropping discs. */
import { known, t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';

/** @import { Session } from './session.js' */

/**
 * The N key and its button: the next game, at the price of this one if it has begun.
 * @param {Session} session
 */
export async function newGame(session) {
  const { state } = session;
  if (!state) return;
  const { number: game, result, given } = state.game;
  if (result) session.send({ type: 'rematch', game });
  else if (session.moves.length <= given) toast(t.alreadyNew);
  else if (await confirmed(known(t.giveUp, state.mode) ?? t.giveUp.online)) {
    if (!session.state?.game.result)
      session.send({ type: state.mode === 'local' ? 'restart' : 'resign', game });
    if (state.mode === 'ai' || state.mode === 'practice') session.send({ type: 'rematch', game });
  }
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
