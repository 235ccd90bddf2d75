/** The lobby's socket. Its lists travel as changes, and its listener is given them whole. */
import { Socket } from './socket.js';

/**
 * @param {Wire.LiveRooms} known
 * @param {Wire.LiveChanges} changes
 */
function liveAfter(known, { rooms, progress, order, next }) {
  const all = new Map([...known.rooms, ...rooms].map((room) => [room.code, room]));
  const updated = (order ?? known.rooms.map((room) => room.code)).flatMap((code) => {
    const room = all.get(code);
    return room ? { ...room, ...progress.find((it) => it.code === code) } : [];
  });
  return { rooms: updated, next };
}

/**
 * @param {Wire.Seeks} known
 * @param {Wire.SeekChanges} changes
 */
function seeksAfter(known, { gone, added, online }) {
  return { seeks: [...known.seeks.filter((seek) => !gone.includes(seek.id)), ...added], online };
}

/**
 * @param {import('./socket.js').Listener<Wire.LobbyMessage>} listener
 * @param {AbortSignal} signal
 * @returns {Socket<Wire.LobbyMessage, Wire.LobbyRequest & { ref?: number }>}
 */
export function lobbySocket(listener, signal) {
  /** @type {Wire.LiveRooms} */
  let live = { rooms: [], next: null };
  /** @type {Wire.Seeks} */
  let seeks = { seeks: [], online: 0 };
  /** @param {Wire.LobbyMessage} heard */
  function message(heard) {
    if (heard.type === 'live_changes') heard = { type: 'live', ...liveAfter(live, heard) };
    if (heard.type === 'seek_changes') heard = { type: 'seeks', ...seeksAfter(seeks, heard) };
    if (heard.type === 'live') live = heard;
    if (heard.type === 'seeks') seeks = heard;
    listener.message(heard);
  }
  return new Socket('lobby?changes=true', { ...listener, message }, signal);
}
