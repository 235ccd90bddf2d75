/** Where a typed code or a pasted link leads. */
import { api, Refusal } from './net/api.js';
import { Socket } from './net/socket.js';

/** @param {string} code */
function askRoom(code) {
  const asking = new AbortController();
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Refusal({ code: 'network' })), 10_000);
    const message = (/** @type {Wire.ServerMessage} */ first) =>
      first.type === 'error' ? reject(new Refusal(first)) : resolve(first);
    new Socket(code, { message, gone: (why) => reject(new Refusal({ code: why })) }, asking.signal);
  }).finally(() => asking.abort());
}

/**
 * What a bare code may be, in the order asked. `ask` fails with the code `unknown` if it is not that.
 * @type {{ path: string, unknown: string, ask: (code: string) => Promise<unknown> }[]}
 */
// prettier-ignore
const KINDS = [
  { path: 'r/', unknown: 'no_such_room', ask: askRoom },
  { path: 'pair#', unknown: 'wrong_pairing_code', ask: (code) => api('POST', 'pairing/preview', { body: { code } }) },
];

/** The end of one of our links. What comes before it may be any of this server's names, or a sentence. */
const LINK =
  /(?:^|\/)((?:[rtg]\/[\w-]+(?:\/screen)?|pair#[\w-]+|analysis(?=\?))(?:\?[\w=&%,+-]*)?)(?![\w-]|\/\w)/i;

/**
 * @param {string} typed
 * @returns {Promise<string>} An address in the app.
 */
export async function addressOf(typed) {
  // Full-width letters, and the invisible marks that chat apps add.
  const text = typed.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const link = LINK.exec(text.trim())?.[1];
  if (link) return link.replace(/^\w+/, (name) => name.toLowerCase());
  const code = text.replace(/[\s\p{P}]/gu, '').toUpperCase();
  if (!/^[A-Z0-9]{8}$/.test(code)) throw new Refusal({ code: 'bad_code' });
  for (const { path, unknown, ask } of KINDS) {
    try {
      await ask(code);
      return path + code;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== unknown) throw error;
    }
  }
  throw new Refusal({ code: 'unknown_code' });
}
