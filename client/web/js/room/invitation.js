/** What covers the board while a seat is free: the host's links, or the guest's invitation. */
import { boardLabel } from '../board/choice.js';
import { Refusal } from '../net/api.js';
import { asPlayer, identify } from '../net/identity.js';
import { retrying } from '../net/retry.js';
import { needsSignIn, signInActions } from '../screens/trouble.js';
import { clockName, explain, isolated, seatName, t } from '../text/index.js';
import { every, fill, h, redraw } from '../ui/dom.js';
import { field, form, nameInput, saveName, submit } from '../ui/forms.js';
import { button, chip, emblem, hint, row } from '../ui/parts.js';
import { may } from './allowed.js';
import { words } from './online-text.js';
import { linkPanel } from './share.js';
import { mayStartTimed } from './timed-games.js';

const BOT_POLL_MS = 3000;

/** @param {Wire.State} state */
export const timeName = ({ clock, days_per_move: days }) => (days ? words.days(days) : clockName(clock));

/**
 * Says why a bot has not accepted yet, for as long as the line is on screen.
 * @param {string} bot Its id.
 * @param {AbortSignal} signal
 */
function botWait(bot, signal) {
  const line = h('p', { class: 'hint', role: 'status' });
  const ask = async () => {
    const { online, games } = await asPlayer('GET', `bots/${bot}`, { signal });
    const text = !online ? words.botOffline : games ? words.botBusy(games) : words.botAsked;
    redraw(line, text, () => text);
  };
  const refresh = () => ask().catch(() => {});
  refresh();
  every(BOT_POLL_MS, () => line.isConnected && !document.hidden && refresh(), signal);
  return line;
}

/** @param {Wire.State} state @param {AbortSignal} signal */
export function hostCard(state, signal) {
  const content =
    state.origin === 'challenge'
      ? [
          emblem(),
          h('h2', 'invites', words.waitingFor(isolated(state.rival_name ?? ''))),
          state.rival && state.rival_bot ? botWait(state.rival, signal) : hint(words.challengeSent),
        ]
      : [h('h2', '', t.passItOn), linkPanel(state.code, state.url, t.inviteLink)];
  return h('div', 'card centred', content);
}

/**
 * @param {import('./session.js').Session} session
 * @param {Wire.State} state
 * @param {() => void} putAside
 * @param {AbortSignal} signal
 */
export function guestCard(session, state, putAside, signal) {
  const challenge = state.origin === 'challenge';
  const no = may(state, 'close_room')
    ? button(t.decline, () => session.send({ type: 'close_room' }))
    : button(t.justWatch, putAside);
  const answer = h('div', 'answer');
  retrying(identify, signal).then(
    () => {
      const name = nameInput();
      const join = async () => {
        await saveName(name);
        if (await mayStartTimed(state)) session.sit();
      };
      fill(answer, form(join, field(t.yourName, name), row(submit(challenge ? t.accept : t.join), no)));
    },
    (error) => {
      const waysIn = error instanceof Refusal && needsSignIn(error.code) && signInActions();
      fill(answer, h('div', 'stack', h('p', 'warning', explain(error)), h('div', 'row wrap', waysIn, no)));
    },
  );
  return h(
    'div',
    'card centred',
    emblem(),
    h('h2', 'invites', (challenge ? words.challengesYou : t.invitesYou)(seatName(state, 1))),
    h(
      'div',
      'chips',
      chip(timeName(state), 'games'),
      boardLabel(state.board) && chip(boardLabel(state.board)),
      state.rated && chip(words.rated, 'star'),
      state.start === 'fair' && chip(words.fairStart),
    ),
    answer,
  );
}
