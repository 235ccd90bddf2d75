/** Where a typed code or a pasted link leads. */
import { api, Refusal, refusedWith } from './net/api.js';

/** @type {Record<string, string | undefined>} What comes before each kind of code in its address. */
const PATHS = { room: 'r/', tournament: 't/', device: 'pair#' };

/** The end of one of our links. What comes before it may be any of this server's names, or a sentence. */
const LINK =
  /(?:^|\/)((?:[rtg]\/[\w-]+(?:\/screen|#[\w-]+)?|pair#[\w-]+|analysis(?=\?))(?:\?[\w=&%,+-]*)?)(?![\w-]|\/\w)/i;

/** A key that was typed in the box. It is passed to its screen in this variable, so that it is never in the history. */
let typedKey = '';

export function takeTypedKey() {
  const key = typedKey;
  typedKey = '';
  return key;
}

/**
 * @param {string} typed
 * @returns {Promise<string>} An address in the app.
 */
export async function addressOf(typed) {
  // Converts full-width letters, and removes the invisible marks that chat apps add.
  const text = typed.normalize('NFKC').replace(/\p{Cf}/gu, '');
  const link = LINK.exec(text.trim())?.[1];
  if (link) return link.replace(/^\w+/, (name) => name.toLowerCase());
  const code = text.replace(/[\s\p{P}]/gu, '').toUpperCase();
  // Text that is too long for a code may be a key. If it is not, the key's screen says what is wrong with it.
  const long = /^[\p{L}\p{N}]{10,20}$/u.test(code) && /\d|^\w{12}$|^\w{16}$/.test(code) && !/[/:]/.test(text);
  typedKey = /\/key#([\w-]+)/i.exec(text)?.[1] ?? (long ? code : '');
  if (typedKey) return 'key';
  if (!/^[A-Z0-9]{8}$/.test(code)) throw new Refusal({ code: 'bad_code' });
  try {
    const { kind, tournament } = await api('POST', 'codes', { body: { code } });
    if (kind === 'place') return `t/${tournament}#${code}`;
    return (PATHS[kind] ?? 'r/') + code;
  } catch (error) {
    // Wrong guesses on this network can block the look-up, but a player can still open their own room.
    if (refusedWith(error, 'rate_limited')) return `r/${code}`;
    throw error;
  }
}
