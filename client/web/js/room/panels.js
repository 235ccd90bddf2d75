/** The panels that features add to a room. */
import { isOutdated } from '../net/upgrade.js';
import { ROOM_PANELS } from '../slots.js';
import { t } from '../text/index.js';
import { h, within } from '../ui/dom.js';
import { toast } from '../ui/notices.js';
import { loadStyle } from '../ui/style.js';

/** @import { RoomPanel, RoomSlots } from '../slots.js' */

export class Panels {
  /** @type {Map<RoomPanel, { stop: AbortController, draw?: (state: Wire.State) => void }>} */
  #mounted = new Map();
  #layout;
  #room;

  /**
   * @param {Pick<RoomSlots, 'top' | 'actions' | 'cards'>} layout
   * @param {Pick<RoomSlots, 'session' | 'board' | 'signal'>} room
   */
  constructor(layout, room) {
    this.#layout = layout;
    this.#room = room;
  }

  /** @param {Wire.State} state */
  draw(state) {
    for (const panel of ROOM_PANELS) {
      const mounted = this.#mounted.get(panel);
      if (!panel.when(state)) {
        mounted?.stop.abort();
        this.#mounted.delete(panel);
      } else if (mounted) mounted.draw?.(state);
      else this.#mount(panel);
    }
  }

  /** @param {RoomPanel} panel */
  async #mount(panel) {
    const stop = within(this.#room.signal);
    this.#mounted.set(panel, { stop });
    const loaded = await Promise.all([panel.load(), panel.style && loadStyle(panel.style)]).catch(() => {
      // An upgraded server no longer has this build's files, and the network is not at fault.
      if (!isOutdated()) toast(t.errors.network);
    });
    const { state } = this.#room.session;
    if (!loaded || !state || stop.signal.aborted) return;
    const own = { top: h('div', 'panel'), actions: h('div', 'stack'), cards: h('div', 'stack') };
    this.#layout.top.append(own.top);
    this.#layout.actions.append(own.actions);
    this.#layout.cards.append(own.cards);
    stop.signal.addEventListener('abort', () => Object.values(own).forEach((element) => element.remove()));
    const draw = loaded[0].mount({ ...this.#room, ...own, signal: stop.signal });
    this.#mounted.set(panel, { stop, draw });
    draw(state);
  }
}
