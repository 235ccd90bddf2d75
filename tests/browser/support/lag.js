/** Runs in the page. Holds each request, answer and socket's message for up to `most` ms, to bring out races. */
export function addLag(most) {
  const { fetch, setTimeout, WebSocket } = window;
  const lag = (value) => new Promise((resolve) => setTimeout(resolve, Math.random() ** 3 * most, value));
  window.fetch = (...request) =>
    lag()
      .then(() => fetch(...request))
      .then(lag);
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      let queue = Promise.resolve();
      for (const type of ['open', 'message', 'close']) {
        Object.defineProperty(this, `on${type}`, { value: null, writable: true });
        this.addEventListener(type, (event) => {
          queue = Promise.all([queue, lag()]).then(() => this[`on${type}`]?.(event));
        });
      }
    }
  };
}
