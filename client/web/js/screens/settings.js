/** The person's name, this device's choices, their other devices and their data. */
import { switchLanguage } from '../language.js';
import { refusedWith } from '../net/api.js';
import { asPlayer, forgetMe, me, updateProfile } from '../net/identity.js';
import { pref, setPref } from '../prefs.js';
import { go } from '../navigation.js';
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

const PAIRING_POLL_MS = 2000;

/** @returns {Promise<Wire.Device[]>} */
const fetchDevices = async () => (await asPlayer('GET', 'me/devices')).devices;

function profile() {
  const name = nameInput();
  const save = () => saveName(name).then(() => toast(t.saved));
  return card(
    t.profile,
    form(save, row(field(t.yourName, name), submit(t.save, 'fixed')), hint(t.nameHint)),
    toggle(t.appear, t.appearHint, Boolean(me?.leaderboard), async (leaderboard, input) => {
      await attempt(() => updateProfile({ leaderboard }));
      input.checked = Boolean(me?.leaderboard);
    }),
  );
}

function preferences() {
  /** @param {string} theme */
  const setTheme = (theme) => {
    setPref('theme', theme);
    document.documentElement.dataset.chosenTheme = theme;
    dispatchEvent(new Event('themechosen'));
  };
  /** @param {'sound' | 'shortcuts' | 'reactions'} name @param {string} label @param {string} detail */
  const flag = (name, label, detail) => toggle(label, detail, pref(name), (on) => setPref(name, on));
  return card(
    t.thisDevice,
    choice(
      'language',
      t.language,
      [
        ['es', 'Español'],
        ['en', 'English'],
      ],
      language,
      (code) => attempt(() => switchLanguage(code)),
    ),
    choice('theme', t.theme, Object.entries(t.themes), pref('theme'), setTheme),
    flag('sound', t.sounds, ''),
    flag('shortcuts', t.shortcuts, t.shortcutsHint),
    flag('reactions', t.showReactions, ''),
  );
}

/** @param {Wire.Device[]} devices @param {AbortSignal} signal */
function devicesCard(devices, signal) {
  const list = h('ul', 'devices');

  function draw() {
    const lines = devices.map(({ id, current, created_ms: created }) => {
      const since = new Date(created).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
      const name = h('span', '', current ? t.thisDevice : t.otherDevice, h('small', '', since));
      return h('li', '', icon('device'), name, !current && button(t.unlink, () => attempt(() => revoke(id))));
    });
    fill(list, lines);
  }

  /** @param {string} id */
  async function revoke(id) {
    if (!(await confirmed(t.unlinkQuestion))) return;
    await asPlayer('DELETE', `me/devices/${id}`);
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
    const links = h('div', 'stack centred', image, spokenCode(code), copyField(t.pairLink, url));
    const dialog = openDialog(
      t.pairAnother,
      hint(t.pairHint(Math.round(lasts / 60))),
      links,
      h('p', 'warning', t.pairWarning),
    );
    const open = within(signal);
    dialog.addEventListener('close', () => open.abort());
    const expires = Date.now() + lasts * 1000;
    every(
      PAIRING_POLL_MS,
      async () => {
        const now = await fetchDevices().catch(() => devices);
        const paired = now.length > devices.length;
        if (!paired && Date.now() < expires) return;
        devices = now;
        draw();
        dialog.close();
        toast(paired ? t.pairedOther : t.errors.expired_pairing_code);
      },
      open.signal,
    );
  }

  draw();
  return card(
    t.devices,
    hint(t.devicesHint),
    list,
    h(
      'div',
      'row wrap',
      button(t.pairAnother, () => attempt(pair)),
      button(t.havePairingCode, 'pair'),
    ),
  );
}

function dataCard() {
  async function erase() {
    if (!(await confirmed(t.deleteQuestion))) return;
    await asPlayer('DELETE', 'me');
    await forgetMe();
    await go('./');
    toast(t.deleted);
  }
  const download = h('a', { class: 'button', href: 'api/me/export', download: '' }, t.exportData);
  return card(
    t.myData,
    hint(t.myDataHint),
    h(
      'div',
      'row wrap',
      download,
      button(t.deleteData, () => attempt(erase), { kind: 'danger' }),
    ),
  );
}

/** @param {import('../navigation.js').Page} page */
export async function show({ root, param, signal }) {
  const devices = await fetchDevices().catch((error) => {
    if (refusedWith(error, 'cookies_blocked')) return null;
    throw error;
  });
  if (signal.aborted) return;
  setTitle(t.nav.settings);
  const parts = devices && { devices: devicesCard(devices, signal), data: dataCard() };
  const part = parts && known(parts, param);
  const cards = parts
    ? (part ?? [profile(), preferences(), parts.devices, parts.data])
    : [h('p', 'warning', t.errors.cookies_blocked), preferences()];
  fill(root, h('div', 'page', heading(t.nav.settings), cards));
}
