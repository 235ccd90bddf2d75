/** The person's name, this device's choices, their other devices and their data. */
import { leaveForGood } from '../keys/switch.js';
import { switchLanguage } from '../language.js';
import { api, Refusal, refusedWith, urlAsPlayer } from '../net/api.js';
import { asPlayer, identify, me, refreshMe, updateProfile } from '../net/identity.js';
import { pref, setPref } from '../prefs.js';
import { known, language, t } from '../text/index.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { every, fill, h, within } from '../ui/dom.js';
import {
  choice,
  copyField,
  field,
  form,
  nameInput,
  saveName,
  spokenCode,
  submit,
  toggle,
} from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { attempt, setTitle, toast } from '../ui/notices.js';
import { button, card, heading, hint, row } from '../ui/parts.js';
import { words } from './settings-text.js';

const PAIRING_POLL_MS = 2000;

/** @returns {Promise<Wire.Device[]>} */
const fetchDevices = async () => (await asPlayer('GET', 'me/devices')).devices;

function profile() {
  if (me?.class) return card(words.profile, h('p', '', h('bdi', '', me.name)), hint(words.keptByTeacher));
  const name = nameInput();
  const save = () => saveName(name).then(() => toast(t.saved));
  return card(
    words.profile,
    form(save, row(field(t.yourName, name), submit(t.save, 'fixed')), hint(words.nameHint)),
    toggle(
      t.appear,
      t.appearHint,
      () => Boolean(me?.leaderboard),
      async (leaderboard, input) => {
        await attempt(() => updateProfile({ leaderboard }));
        input.checked = Boolean(me?.leaderboard);
      },
    ),
  );
}

function preferences() {
  /** @param {string} theme */
  const setTheme = (theme) => {
    document.documentElement.dataset.chosenTheme = theme;
    setPref('theme', theme);
  };
  /** @param {'sound' | 'shortcuts' | 'reactions'} name @param {string} label @param {string} detail */
  const flag = (name, label, detail) =>
    toggle(
      label,
      detail,
      () => pref(name),
      (on) => setPref(name, on),
    );
  return card(
    words.thisDevice,
    choice(
      'language',
      words.language,
      [
        ['es', 'Español'],
        ['en', 'English'],
      ],
      language,
      (code) => attempt(() => switchLanguage(code)),
    ),
    choice('theme', words.theme, Object.entries(words.themes), () => pref('theme'), setTheme),
    flag('sound', words.sounds, ''),
    flag('shortcuts', words.shortcuts, words.shortcutsHint),
    flag('reactions', t.showReactions, ''),
  );
}

/** @param {Wire.Device[]} devices @param {AbortSignal} signal */
function devicesCard(devices, signal) {
  const list = h('ul', 'devices');

  function draw() {
    const lines = devices.map(({ id, current, name: label, created_ms: created }) => {
      const since = new Date(created).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
      const name = h(
        'span',
        '',
        current ? words.thisDevice : (label ?? words.otherDevice),
        h('small', '', since),
      );
      return h(
        'li',
        '',
        icon('device'),
        name,
        !current && button(words.unlink, () => attempt(() => revoke(id))),
      );
    });
    fill(list, lines);
  }

  /** @param {string} id */
  async function revoke(id) {
    if (!(await confirmed(words.unlinkQuestion))) return;
    // Another tab may have removed it already.
    await asPlayer('DELETE', `me/devices/${id}`).catch((error) => {
      if (!refusedWith(error, 'not_found')) throw error;
    });
    await refresh();
  }

  async function refresh() {
    devices = await fetchDevices();
    draw();
  }

  async function pair() {
    /** @type {Wire.Pairing} */
    const { code, url, qr_svg: qr, expires_in_s: lasts } = await asPlayer('POST', 'me/pairing');
    const image = h('img', {
      class: 'qr',
      src: `data:image/svg+xml,${encodeURIComponent(qr)}`,
      alt: t.qrCode,
      width: 200,
      height: 200,
    });
    const links = h('div', 'stack centred', image, spokenCode(code), copyField(words.pairLink, url));
    const dialog = openDialog(
      words.pairAnother,
      hint(words.pairHint(Math.round(lasts / 60))),
      links,
      h('p', 'warning', words.pairWarning),
    );
    const open = within(signal);
    dialog.addEventListener('close', () => open.abort());
    // The code itself says whether it was used: the list of devices may change for other reasons.
    const ask = async () => {
      const error = await api('POST', 'pairing/preview', { body: { code } }).then(
        () => null,
        (error) => error,
      );
      const ending = error instanceof Refusal && known(words.pairingEnds, error.code);
      if (!ending || open.signal.aborted) return;
      dialog.close();
      toast(ending);
    };
    every(PAIRING_POLL_MS, ask, open.signal);
    dialog.addEventListener('close', () => signal.aborted || attempt(refresh));
  }

  draw();
  return card(
    words.devices,
    hint(words.devicesHint),
    list,
    h(
      'div',
      'row wrap',
      button(words.pairAnother, () => attempt(pair)),
      button(t.havePairingCode, 'pair'),
    ),
  );
}

function dataCard() {
  async function erase() {
    const classes = (await refreshMe()).teaches
      ? await (await import('../classes/farewell.js')).fateOfClasses()
      : '';
    if (
      !(await confirmed({ ...words.deleteQuestion, text: `${words.deleteQuestion.text} ${classes}`.trim() }))
    )
      return;
    await leaveForGood(() => asPlayer('DELETE', 'me'), words.deleted);
  }
  async function download() {
    // Check first, or a removed device would save the server's refusal as its data.
    await refreshMe();
    h('a', { href: urlAsPlayer('api/me/export'), download: '' }).click();
  }
  return card(
    words.myData,
    hint(words.myDataHint),
    h(
      'div',
      'row wrap',
      button(words.exportData, () => attempt(download)),
      !me?.class && button(words.deleteData, () => attempt(erase), { kind: 'danger' }),
    ),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, param, signal }) {
  const devices = await identify()
    .then(refreshMe)
    .then(({ banned }) => (banned ? [] : fetchDevices()))
    .catch((error) => {
      if (refusedWith(error, 'cookies_blocked')) return null;
      throw error;
    });
  const classes =
    me?.banned && me.teaches && (await (await import('../classes/farewell.js')).classesToDelete());
  if (signal.aborted) return;
  setTitle(t.nav.settings);
  const parts = devices && { devices: devicesCard(devices, signal), data: dataCard() };
  const part = parts && known(parts, param);
  const cards = !parts
    ? [h('p', 'warning', t.errors.cookies_blocked), preferences()]
    : me?.banned
      ? [param !== 'data' && preferences(), parts.data, classes]
      : (part ?? [profile(), preferences(), parts.devices, parts.data]);
  fill(root, h('div', 'page', heading(t.nav.settings), cards));
}
