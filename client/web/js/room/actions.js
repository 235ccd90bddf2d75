/** What the people at a board can do besides dropping discs. */
import { known, t } from '../text/index.js';
import { confirmed } from '../ui/dialog.js';
import { toast } from '../ui/notices.js';
import { button, row } from '../ui/parts.js';
import { may } from './allowed.js';

/** @import { Session } from './session.js' */

/**
 * The N key and its button: the next game, at the price of this one if it has begun.
 * @param {Session} session
 */
export async function newGame(session) {
  // Pressed while the last disc falls, it must neither threaten a loss nor wipe the result.
  const wasOver = Boolean(session.state?.game.result);
  await session.settled();
  const { state } = session;
  if (!state || session.ending.length || document.querySelector('dialog[open]')) return;
  const { number: game, result } = state.game;
  const type = state.mode === 'local' ? 'restart' : 'resign';
  if (result) return void (wasOver && may(state, 'rematch') && session.send({ type: 'rematch', game }));
  if (!session.pending && !may(state, type)) return toast(t.alreadyNew);
  if (!(await confirmed(known(t.giveUp, state.mode) ?? t.giveUp.online))) return;
  if (session.state?.game.number !== game) return;
  /** @type {Wire.ClientMessage[]} */
  const next = state.mode === 'online' || state.mode === 'local' ? [] : [{ type: 'rematch', game }];
  if (session.state.game.result) next.forEach((message) => session.send(message));
  else session.end([{ type, game }, ...next]);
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
