/**
 * A room as this page knows it: the server's state, and what the person has done that is not yet confirmed.
 * `reduce` is pure. The socket, the timers, the storage and the animation's waits are in `session.js`.
 */
import { height, seatAt } from '../board/cells.js';
import { allowedAfter, may } from './allowed.js';

/**
 * @typedef {object} Room
 * @property {boolean} spectate Whether to show the room as a spectator's, even to a player.
 * @property {Wire.State | null} state
 * @property {Wire.Presence | null} presence
 * @property {number} timeAt When the clocks arrived.
 * @property {number} presenceAt When the presence arrived, since it also holds a countdown.
 * @property {number | null} lostAt When the connection was lost, until the next state arrives.
 * @property {boolean} synced Whether the current connection has brought its first state.
 * @property {Record<Wire.Seat, number>} hovers The column that each seat's waiting disc is over.
 * @property {string} pending The column that the person has played and the server has not confirmed, if any.
 * @property {number[]} typedAhead On one screen: columns chosen faster than the server confirms them.
 * @property {GivingUp | null} givingUp
 * @property {boolean} overdue Whether the server is late in confirming `pending` or `givingUp`.
 * @property {number | null} seatAskedOn The date of a request to sit, which waits for a new connection.
 * @property {string} unanswered The last request, as JSON, until the server answers. A double tap repeats it.
 * @property {Wire.GameResult | null} heldResult A result that is shown once its disc has landed.
 */

/**
 * A resignation or restart that is not yet confirmed.
 * @typedef {object} GivingUp
 * @property {Wire.ClientMessage[]} messages The act itself, and what follows it.
 * @property {string} moves The board that the person saw.
 * @property {number} takebacks
 * @property {number} date
 */

/**
 * What is not yet confirmed, as it is kept on the device for the next visit to the room.
 * @typedef {{ id: string, seats: string, takebacks: number, moves: string } & Pick<Room, 'pending' | 'givingUp'>} Unsent
 */

/**
 * @typedef {Wire.ServerMessage
 *   | { type: 'opened' | 'lost' | 'overdue' | 'landed' | 'woke' | 'sit' }
 *   | { type: 'play' | 'aim', column: number }
 *   | { type: 'give_up', messages: Wire.ClientMessage[] }
 *   | { type: 'request', message: Wire.ClientMessage }} RoomEvent
 */

/**
 * @typedef {object} Context
 * @property {number} at When the event happened, by `performance.now()`.
 * @property {number} date The same by `Date.now()`, which also counts sleep and earlier visits.
 * @property {Unsent | null} [kept] With the room's first state: what an earlier visit left unsent.
 */

/**
 * @typedef {{ type: 'send', message: Wire.ClientMessage & { ref: number } }
 *   | { type: 'refused', code: string }
 *   | { type: 'reconnect' }} Effect
 */

/** @typedef {Room & { effects: Effect[] }} Draft A copy of the room that one event may change. */

/** A resignation or a request to sit that has waited this long for a connection may no longer be meant. */
export const INTENT_LASTS_MS = 5 * 60_000;
/** An error repeats the `ref` of the message that it refuses, which tells the model what to undo. */
const REF = { move: 1, givingUp: 2, other: 3 };
const CENTRE = 4;

/** @returns {Room} */
export const newRoom = (spectate = false) => ({
  spectate,
  state: null,
  presence: null,
  timeAt: 0,
  presenceAt: 0,
  lostAt: null,
  synced: false,
  hovers: { 1: CENTRE, 2: CENTRE },
  pending: '',
  typedAhead: [],
  givingUp: null,
  overdue: false,
  seatAskedOn: null,
  unanswered: '',
  heldResult: null,
});

/** The moves to draw. @param {Room} room */
export const movesOf = ({ state, pending }) => (state?.game.moves ?? '') + pending;

/** Whose turn it is on the board as drawn. @param {Room} room */
export function turnOf(room) {
  const { state } = room;
  if (!state) return null;
  // A host may be allowed the first disc before anyone has the turn.
  const early = may(state, 'move') && !room.pending;
  return state.game.turn || early ? seatAt(state.game.starter, movesOf(room).length) : null;
}

/** @param {Room} room */
export const isMyTurn = (room) => Boolean(room.state?.you.some((seat) => seat === turnOf(room)));

/** @param {Room} room @returns {Unsent | null} */
export function unconfirmedIn({ state, pending, givingUp }) {
  if (!state || !(pending || givingUp)) return null;
  const { id, takebacks, moves } = state.game;
  return { id, seats: state.you.join(), takebacks, moves, pending, givingUp };
}

/** Whether something that the person did has not reached the server, as far as the page can tell. @param {Room} room */
export const isUnsent = (room) => unconfirmedIn(room) !== null && (room.overdue || room.lostAt !== null);

/** Whether a move is the next one for the board as it stands. @param {Room} room @param {Wire.Moved} moved */
export const comesNext = ({ state }, { seq, game, ply }) =>
  state !== null && seq > state.seq && game === state.game.number && ply === state.game.moves.length;

/**
 * @param {Room} before
 * @param {RoomEvent} event
 * @param {Context} context
 * @returns {{ room: Room, effects: Effect[] }}
 */
export function reduce(before, event, context) {
  /** @type {Draft} */
  const draft = { ...before, effects: [] };
  apply(draft, event, context);
  if (!unconfirmedIn(draft)) draft.overdue = false;
  if (!isMyTurn(draft)) draft.typedAhead = [];
  while (!draft.pending && draft.typedAhead.length) {
    const [column, ...later] = draft.typedAhead;
    draft.typedAhead = later;
    play(draft, column);
  }
  const { effects, ...room } = draft;
  return { room, effects };
}

/** @param {Draft} room @param {RoomEvent} event @param {Context} context */
function apply(room, event, context) {
  const { state } = room;
  switch (event.type) {
    case 'state':
      adopt(room, room.spectate ? { ...event, you: [], actions: ['ping'] } : event, context);
      break;
    case 'moved':
      if (state && comesNext(room, event)) addMove(room, state, event, context.at);
      else if (state && event.seq > state.seq) reconnect(room);
      break;
    case 'landed':
      if (state && room.heldResult) showResult(room, state, room.heldResult);
      break;
    case 'presence':
      room.presence = event;
      room.presenceAt = context.at;
      break;
    case 'hover':
      room.hovers = { ...room.hovers, [event.seat]: event.column ?? CENTRE };
      break;
    case 'error':
      takeBack(room, event.ref);
      refuse(room, event.code);
      break;

    case 'opened':
      room.synced = false;
      break;
    case 'lost':
      room.synced = false;
      room.lostAt ??= context.at;
      dropTypedAhead(room);
      break;
    case 'overdue':
      room.overdue = true;
      dropTypedAhead(room);
      break;
    case 'woke':
      if (!state?.game.time || state.game.result) break;
      // Sending `sit` again changes nothing, but is answered with the clocks. Unlike reconnecting, it shows the rival
      // no absence.
      if (state.you.length) send(room, { type: 'sit' });
      else reconnect(room);
      break;

    case 'play':
      play(room, event.column);
      break;
    case 'aim':
      aim(room, event.column);
      break;
    case 'give_up':
      if (!state) break;
      room.givingUp = {
        messages: event.messages,
        moves: movesOf(room),
        takebacks: state.game.takebacks,
        date: context.date,
      };
      sendGivingUp(room);
      break;
    case 'sit':
      // The old connection may be from before the person had a cookie.
      room.seatAskedOn = context.date;
      reconnect(room);
      break;
    case 'request':
      request(room, event.message);
      break;
  }
}

/**
 * Sends a message, but only once the connection has delivered the room's state.
 * @param {Draft} room @param {Wire.ClientMessage} message
 */
function send(room, message, ref = REF.other) {
  if (room.synced) room.effects.push({ type: 'send', message: { ...message, ref } });
}

/** @param {Draft} room @param {string} code */
const refuse = (room, code) => room.effects.push({ type: 'refused', code });

/** @param {Draft} room */
function reconnect(room) {
  room.synced = false;
  room.effects.push({ type: 'reconnect' });
}

/** Unlike a move, a request is not kept for a later connection. @param {Draft} room @param {Wire.ClientMessage} message */
function request(room, message) {
  const json = JSON.stringify(message);
  if (!room.synced) refuse(room, 'network');
  else if (json !== room.unanswered) {
    send(room, message);
    // The server answers every other request with a state or an error.
    if (message.type !== 'react') room.unanswered = json;
  }
}

/** @param {Draft} room @param {number} column */
function aim(room, column) {
  const seat = room.state?.game.turn && isMyTurn(room) && turnOf(room);
  if (!seat || room.hovers[seat] === column) return;
  room.hovers = { ...room.hovers, [seat]: column };
  send(room, { type: 'hover', column });
}

/** @param {Draft} room @param {number} column */
function play(room, column) {
  if (!room.state || !isMyTurn(room) || isUnsent(room) || room.givingUp) return;
  if (room.pending) room.typedAhead = [...room.typedAhead, column];
  else if (!may(room.state, 'move')) return;
  else if (height(movesOf(room), column) === room.state.board.rows) refuse(room, 'column_full');
  else {
    room.pending = String(column);
    sendMove(room);
  }
}

/** @param {Draft} room */
function dropTypedAhead(room) {
  if (room.typedAhead.length) refuse(room, 'discs_dropped');
  room.typedAhead = [];
}

/** @param {Draft} room */
function sendMove(room) {
  if (!room.state || !room.pending) return;
  const { number: game, takebacks, moves } = room.state.game;
  send(room, { type: 'move', game, ply: moves.length, column: Number(room.pending), takebacks }, REF.move);
}

/** @param {Draft} room */
function sendGivingUp(room) {
  for (const message of room.givingUp?.messages ?? []) send(room, message, REF.givingUp);
}

/** Undoes what the server has refused. @param {Draft} room @param {number | null | undefined} ref */
function takeBack(room, ref) {
  room.unanswered = '';
  // An error before the first state refuses the connection, and not one of our messages.
  if (!room.synced || ref === REF.other) return;
  if (ref !== REF.givingUp) [room.pending, room.typedAhead] = ['', []];
  if (ref !== REF.move) room.givingUp = null;
}

/** @param {Draft} room @param {Wire.State} state @param {Context} context */
function adopt(room, state, { at, date, kept }) {
  const [before, first] = [room.state, !room.synced];
  if (before && !first && state.seq < before.seq) return;
  const unsent = before ? unconfirmedIn(room) : kept;
  Object.assign(room, { state, timeAt: at, lostAt: null, synced: true, unanswered: '', heldResult: null });

  // The presence comes up to a second later, but whoever has just sat down is here.
  if (before && !before.players[1] && state.players[1] && room.presence)
    room.presence = { ...room.presence, online: [room.presence.online[0], true] };

  [room.pending, room.givingUp] = ['', null];
  // Another player may have signed in on this device since.
  if (unsent?.seats === state.you.join()) keepWhatStillApplies(room, state, unsent, first, date);
  if (!first) return;
  sendMove(room);
  sendGivingUp(room);
  if (room.seatAskedOn !== null && isRecent(room.seatAskedOn, date)) send(room, { type: 'sit' });
  room.seatAskedOn = null;
}

/** The wall clock may have been set either way. @param {number} then @param {number} now */
const isRecent = (then, now) => Math.abs(now - then) < INTENT_LASTS_MS;

/**
 * Keeps what is unconfirmed and can still be sent, and tells the person of what cannot.
 * @param {Draft} room
 * @param {Wire.State} state
 * @param {Unsent} unsent
 * @param {boolean} first Whether it is a connection's first state, after which what is kept is sent again.
 * @param {number} date
 */
function keepWhatStillApplies(room, state, { id, takebacks, moves, pending, givingUp }, first, date) {
  const { game } = state;
  const goesOn = game.id === id && !game.result;
  const sameLine = game.id === id && game.takebacks === takebacks;
  if (goesOn && sameLine && game.moves === moves) room.pending = pending;

  if (givingUp && goesOn && first) {
    if (isRecent(givingUp.date, date) && !hasPlayedOn(room, state, givingUp)) room.givingUp = givingUp;
    else refuse(room, 'giving_up_dropped');
  } else if (givingUp) {
    // Giving up before any disc is played does nothing, and is answered with a state.
    if (goesOn && movesOf(room).length > game.given) room.givingUp = givingUp;
  } else if (!room.pending && !(sameLine && game.moves.startsWith(moves + pending))) {
    room.typedAhead = [];
    refuse(room, game.id !== id ? 'move_unconfirmed' : game.result ? 'move_too_late' : 'stale_move');
  }
}

/**
 * Whether the person has gone on with the game, on another device, since giving it up on this one.
 * @param {Room} room
 * @param {Wire.State} state
 * @param {GivingUp} givingUp
 */
function hasPlayedOn(room, { game, you }, { moves, takebacks }) {
  const now = movesOf(room);
  if (game.takebacks !== takebacks || !now.startsWith(moves)) return true;
  return [...now].some((_, ply) => ply >= moves.length && you.includes(seatAt(game.starter, ply)));
}

/** @param {Draft} room @param {Wire.State} state @param {Wire.Moved} moved @param {number} at */
function addMove(room, state, moved, at) {
  const game = {
    ...state.game,
    moves: state.game.moves + moved.column,
    turn: moved.turn,
    offers: moved.offers ?? [],
    ended_offer: null,
    time: moved.time ?? null,
  };
  room.state = { ...state, ...allowedAfter(state, moved), seq: moved.seq, started: true, game };
  room.hovers = { ...room.hovers, [moved.seat]: moved.column };
  room.timeAt = at;
  room.heldResult = moved.result;
  room.unanswered = '';
  // Another of the person's devices may have played first.
  if (room.pending && room.pending !== String(moved.column)) {
    room.typedAhead = [];
    refuse(room, 'stale_move');
  }
  room.pending = '';
  if (moved.result) room.givingUp = null;
}

/** @param {Draft} room @param {Wire.State} state @param {Wire.GameResult} result */
function showResult(room, state, result) {
  const { winner } = result;
  const [one, two] = state.tally.wins;
  /** @type {Wire.Tally} */
  const tally = {
    wins: [one + Number(winner === 1), two + Number(winner === 2)],
    draws: state.tally.draws + Number(!winner),
  };
  room.state = { ...state, tally, game: { ...state.game, result } };
  room.heldResult = null;
}
