/** The room's reducer, with no browser and no server. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  INTENT_LASTS_MS,
  isUnsent,
  movesOf,
  newRoom,
  reduce,
  unconfirmedIn,
} from '../../client/web/js/room/model.js';

const RESIGN = { type: 'resign', game: 1 };
const WON = { winner: 1, reason: 'four', lines: [], score: null };

/** The server's state after `moves`, for seat 1 unless told otherwise. */
function state(moves, { you = [1], seq = moves.length, ...changes } = {}) {
  const turn = changes.result ? null : 1 + (moves.length % 2);
  const game = { id: 'a', number: 1, starter: 1, moves, turn, result: null, takebacks: 0, given: 0 };
  return {
    type: 'state',
    board: { columns: 7, rows: 6 },
    seq,
    you,
    players: [{}, {}],
    tally: { wins: [0, 0], draws: 0 },
    actions: you.includes(turn) ? ['move', 'resign'] : ['resign'],
    game: { ...game, offers: [], time: null, ...changes },
  };
}

/** The message for the last disc of `moves`. */
function moved(moves, result = null) {
  const [ply, column] = [moves.length - 1, Number(moves.at(-1))];
  const turn = result ? null : 2 - (ply % 2);
  return { type: 'moved', seq: ply + 1, game: 1, ply, seat: 1 + (ply % 2), column, turn, result };
}

const frozen = (value) =>
  value && typeof value === 'object' ? (Object.values(value).forEach(frozen), Object.freeze(value)) : value;

class Page {
  date = 0;

  constructor({ spectate, kept } = {}) {
    this.room = newRoom(spectate);
    this.kept = kept;
  }

  /** Gives the effects in short: `move 4`, `resign`, `refused stale_move`, `reconnect`. */
  take(...events) {
    return events.flatMap((event) => {
      // Frozen, so that a reducer which changes its arguments throws.
      const context = frozen({ at: this.date, date: this.date, kept: this.kept });
      const { room, effects } = reduce(frozen(this.room), frozen(event), context);
      this.room = room;
      return effects.map(({ type, message, code }) => {
        if (message) this.lastRef = message.ref;
        return (message ? [message.type, message.column] : [type, code]).filter(Boolean).join(' ');
      });
    });
  }

  connect(first) {
    return this.take({ type: 'opened' }, first);
  }

  /** The same device, on a later visit. */
  reopened() {
    return new Page({ kept: JSON.parse(JSON.stringify(unconfirmedIn(this.room))) });
  }
}

function pageAt(...args) {
  const page = new Page();
  page.connect(state(...args));
  return page;
}

const play = (column) => ({ type: 'play', column });
const lost = { type: 'lost' };
const giveUp = { type: 'give_up', messages: [RESIGN] };

test('a disc is drawn at once, confirmed by its move, and taken back by its refusal', () => {
  const page = pageAt('');
  assert.deepEqual(page.take(play(4), play(5)), ['move 4']);
  assert.equal(movesOf(page.room), '4');
  assert.deepEqual(page.take(moved('4'), moved('45'), play(3)), ['move 3']);
  const refusal = { type: 'error', code: 'unavailable', ref: page.lastRef };
  assert.deepEqual(page.take(refusal), ['refused unavailable']);
  assert.equal(movesOf(page.room), '45');
});

test('the refusal of something else leaves the disc alone', () => {
  const page = pageAt('');
  page.take(play(4), { type: 'request', message: { type: 'react', reaction: 'wow' } });
  page.take({ type: 'error', code: 'rate_limited', ref: page.lastRef });
  assert.equal(movesOf(page.room), '4');
});

test('a full column, and a spectator’s tap, send nothing', () => {
  assert.deepEqual(pageAt('444444').take(play(4)), ['refused column_full']);
  const page = new Page({ spectate: true });
  assert.deepEqual([...page.connect(state('')), ...page.take(play(4))], []);
});

test('old messages are dropped, and a gap asks for a new connection', () => {
  const page = pageAt('45');
  assert.deepEqual(page.take(moved('45'), state('4')), []);
  assert.equal(movesOf(page.room), '45');
  assert.deepEqual(page.take(moved('4545')), ['reconnect']);
});

test('a result and its tally wait until the disc has landed', () => {
  const page = pageAt('454545');
  page.take(play(4), moved('4545454', WON));
  assert.equal(page.room.state.game.result, null);
  page.take({ type: 'landed' }, { type: 'landed' });
  assert.equal(page.room.state.game.result, WON);
  assert.deepEqual(page.room.state.tally, { wins: [1, 0], draws: 0 });
});

test('on one screen quick taps are played in order, and their loss is told', () => {
  const page = pageAt('', { you: [1, 2] });
  assert.deepEqual(page.take(play(1), play(2), play(3), moved('1')), ['move 1', 'move 2']);
  assert.deepEqual(page.take({ type: 'overdue' }), ['refused discs_dropped']);
  assert.ok(isUnsent(page.room));
  assert.deepEqual(page.take(moved('12')), []);
  assert.ok(!isUnsent(page.room));
});

test('a double tap sends a request once, and without a connection a request is refused', () => {
  const decline = { type: 'request', message: { type: 'decline', kind: 'draw', game: 1, ply: 2 } };
  const page = pageAt('45');
  assert.deepEqual(page.take(decline, decline), ['decline']);
  assert.deepEqual(page.take(state('45', { seq: 9 }), decline), ['decline']);
  assert.deepEqual(page.take(lost, decline), ['refused network']);
  assert.deepEqual(page.connect(state('45', { seq: 9 })), []);
});

/** What the person does offline at `45`, the state that they come back to, and what the page then does. */
const DROPPED = ['refused giving_up_dropped'];
// prettier-ignore
const RETURNS = {
  'a disc, on the same board': [[play(3)], state('45'), ['move 3']],
  'a disc that had arrived': [[play(3)], state('4536'), []],
  'a disc, after another device’s': [[play(3)], state('456'), ['refused stale_move']],
  'a disc, after a takeback to the same board': [[play(3)], state('45', { takebacks: 1 }), ['refused stale_move']],
  'a disc, after the end': [[play(3)], state('45', { result: WON }), ['refused move_too_late']],
  'a disc, in the next game': [[play(3)], state('45', { id: 'b' }), ['refused move_unconfirmed']],
  'a resignation, on the same board': [[giveUp], state('45'), ['resign']],
  'a disc and a resignation': [[play(3), giveUp], state('45'), ['move 3', 'resign']],
  'a resignation, after only the rival’s disc': [[play(3), giveUp], state('4536'), ['resign']],
  'a resignation, after playing on': [[giveUp], state('456'), DROPPED],
  'a resignation, after playing on and a reply': [[giveUp], state('4567'), DROPPED],
  'a resignation, after another disc than its own': [[play(3), giveUp], state('456'), DROPPED],
  'a resignation, after a takeback': [[giveUp], state('45', { takebacks: 1 }), DROPPED],
  'a resignation, much later': [[giveUp], state('45'), DROPPED, INTENT_LASTS_MS],
  'a resignation, after the end': [[giveUp], state('45', { result: WON }), []],
  'a resignation, in the next game': [[giveUp], state('45', { id: 'b' }), []],
  'a resignation, with the rival now on this device': [[giveUp], state('45', { you: [2] }), []],
};

for (const [name, [acts, then, expected, later = 1000]] of Object.entries(RETURNS)) {
  test(`made offline: ${name}`, () => {
    const open = pageAt('45');
    assert.deepEqual(open.take(lost, ...acts), []);
    assert.ok(isUnsent(open.room));
    for (const page of [open.reopened(), open]) {
      page.date = later;
      assert.deepEqual(page.connect(then), expected);
      const resent = expected.filter((effect) => !effect.startsWith('refused'));
      assert.deepEqual([...page.take(lost), ...page.connect(then)], resent);
    }
  });
}

test('a request to sit waits for its connection, but not for long', () => {
  for (const [later, expected] of [
    [1000, ['sit']],
    [INTENT_LASTS_MS, []],
  ]) {
    const page = pageAt('', { you: [] });
    assert.deepEqual(page.take({ type: 'sit' }, lost), ['reconnect']);
    page.date = later;
    assert.deepEqual(page.connect(state('', { you: [] })), expected);
    assert.deepEqual(page.connect(state('', { you: [] })), []);
  }
});
