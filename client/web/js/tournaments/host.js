/** The host's controls for the whole tournament. */
import { go } from '../navigation.js';
import { api, Refusal, urlAsPlayer } from '../net/api.js';
import { asPlayer } from '../net/identity.js';
import { oneAtATime } from '../rivals/parts.js';
import { isolated, language, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { fill, h, within } from '../ui/dom.js';
import { copyField, spokenCode } from '../ui/forms.js';
import { attempt, toast } from '../ui/notices.js';
import { button, hint, row } from '../ui/parts.js';
import { entryForm } from './entry.js';
import { ALL_LINES } from './feed.js';
import { words } from './text.js';

/** @import { Feed } from './feed.js' */

/** How many of those who are not connected the host is told by name. */
const ABSENT_NAMED = 8;

/** @param {string} code */
export const qrImage = (code) =>
  h('img', { class: 'qr', src: `api/tournaments/${code}/qr`, alt: t.qrCode, width: 200, height: 200 });

/** @param {Wire.Tournament} tournament */
const invitation = ({ code, url, reachable }) =>
  h(
    'div',
    'stack centred',
    qrImage(code),
    spokenCode(code),
    copyField(words.link, url),
    !reachable && h('p', 'warning', t.unreachable),
  );

/**
 * The spreadsheet, and how many of its games the server has still to review.
 * @param {string} code
 * @param {'xlsx' | 'csv'} kind
 * @param {AbortSignal} signal
 */
async function fetchSheet(code, kind, signal) {
  const url = urlAsPlayer(`api/tournaments/${code}/results.${kind}?lang=${language}&wait_s=2`);
  const response = await fetch(url, { signal }).catch(() => null);
  if (!response) throw new Refusal({ code: 'network' });
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({ code: 'unavailable' })));
  return { file: await response.blob(), left: Number(response.headers.get('games-to-review')) };
}

/** @param {string} code @param {AbortSignal} signal */
function downloadControls(code, signal) {
  const [progress, early] = [h('p', { class: 'hint', role: 'status' }), h('div', 'stack')];
  /** @type {AbortController | null} */
  let running = null;

  /** @param {Blob} file @param {string} kind */
  function save(file, kind) {
    running?.abort();
    h('a', { href: URL.createObjectURL(file), download: `${words.fileName}-${code}.${kind}` }).click();
  }

  /** @param {'xlsx' | 'csv'} kind */
  async function download(kind) {
    if (running) return;
    const stop = (running = within(signal));
    try {
      while (!stop.signal.aborted) {
        const { file, left } = await fetchSheet(code, kind, stop.signal);
        if (left === 0) save(file, kind);
        progress.textContent = words.reviewing(left);
        fill(
          early,
          button(words.downloadNow, () => save(file, kind), { key: 'download-now' }),
        );
      }
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      running = null;
      fill(progress);
      fill(early);
    }
  }
  return [
    button(words.download, () => attempt(() => download('xlsx')), { kind: 'primary' }),
    progress,
    early,
    button(words.downloadCsv, () => attempt(() => download('csv')), { kind: 'quiet' }),
  ];
}

/**
 * Only those who are connected are paired, so the host is asked before starting without someone.
 * @param {Feed} feed
 */
async function start(feed) {
  // The feed may hold only the first lines.
  /** @type {Wire.Tournament} */
  const { standings, settings } = await api('GET', `tournaments/${feed.code}?limit=${ALL_LINES}`);
  const absent = standings.filter(({ state }) => state === 'away').map(({ name }) => isolated(name));
  const names = absent.slice(0, ABSENT_NAMED).join(', ') + (absent.length > ABSENT_NAMED ? '…' : '.');
  const question = {
    title: words.notConnected(absent.length),
    text: `${names} ${settings.format === 'knockout' ? words.onlyConnectedDrawn : words.onlyConnectedPaired}`,
    yes: words.startAnyway,
  };
  if (!absent.length || (await confirmed(question))) await feed.act('POST', 'start');
}

/** @param {Feed} feed @param {Wire.Tournament} tournament */
export const startButton = (feed, { entrants }) =>
  button(
    words.start,
    oneAtATime(() => start(feed)),
    { kind: 'primary', off: entrants < 2, key: 'start' },
  );

/** @param {string} code */
function deleteButton(code) {
  const remove = async () => {
    await asPlayer('DELETE', `tournaments/${code}`);
    await go('tournaments');
    toast(words.deleted);
  };
  const ask = async () => (await confirmed(words.deleteQuestion)) && attempt(remove);
  return button(words.delete, ask, { kind: 'quiet' });
}

/** @param {Feed} feed @param {Wire.Tournament} tournament @param {AbortSignal} signal */
export function hostControls(feed, tournament, signal) {
  const { code, status, settings, finishing, entrants, you, can_enter: canEnter } = tournament;
  const act = (/** @type {'pause' | 'resume' | 'finish' | 'end'} */ path) => () =>
    attempt(() => feed.act('POST', path));
  const projector = button(words.projector, `t/${code}/screen`, { icon: 'tv' });
  projector.setAttribute('target', '_blank');
  if (status === 'finished')
    return h('div', 'card', downloadControls(code, signal), row(projector, deleteButton(code)));

  const end = button(words.end, async () => (await confirmed(words.endQuestion)) && act('end')(), {
    kind: 'quiet',
  });
  const enter = () => {
    const entry = entryForm(feed, () => dialog.close());
    entry.draw(feed.tournament ?? tournament);
    const dialog = openDialog(words.playToo, entry.element);
  };
  const lesser = row(
    !you && canEnter && button(words.playToo, enter, { kind: 'quiet' }),
    status === 'open' ? deleteButton(code) : end,
  );
  if (status === 'open')
    return h(
      'div',
      'card',
      invitation(tournament),
      row(projector, startButton(feed, tournament)),
      entrants < 2 && hint(words.needsTwo),
      lesser,
    );
  if (finishing) {
    const playOn = button(words.playOn, () => attempt(() => feed.act('DELETE', 'finish')));
    return h('div', 'card', h('p', { role: 'status' }, words.endingSoon), row(projector, playOn), row(end));
  }
  const finishLabel = settings.format === 'arena' ? words.finishGames : words.finishRound;
  // Between rounds nothing is left to play, so finishing ends it at once and cannot be taken back.
  const finish = async () =>
    (await confirmed({ ...words.finishQuestion, yes: finishLabel })) && act('finish')();
  const isPaused = status === 'paused';
  return h(
    'div',
    'card',
    isPaused
      ? button(words.resume, act('resume'), { kind: 'primary', key: 'pause' })
      : button(words.pause, act('pause'), { key: 'pause' }),
    isPaused && hint(words.pauseHint),
    row(
      projector,
      button(words.invite, () => openDialog(words.invite, invitation(tournament))),
    ),
    button(finishLabel, finish),
    lesser,
  );
}
