/** Chromium with the Orca screen reader, on a display and a session bus of their own. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, launchWindowedChromium } from './browser.js';

/** Orca has said all that it will once it has been silent for this long, on a quiet machine. */
const SILENCE_MS = 1500;
const STOP = '<stop>';

/** Orca loads this file. It prints its speech log, and each time that it cuts its own speech short. */
const PRINT_SPEECH = `
import logging, sys
from orca import speech
speech.init = lambda: None
speech.stop = lambda: print('${STOP}', flush=True)
speech.log.addHandler(logging.StreamHandler(sys.stdout))
`;

const SERVICE = 'org.a11y.Bus.service';

/** The usual session bus would also start a desktop's services, which mount folders. */
const busSettings = (folder) => `<busconfig>
  <type>session</type>
  <listen>unix:dir=${folder}</listen>
  <servicedir>${folder}</servicedir>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`;

export class Orca {
  #children = [];
  #env;
  #said = [];
  #lastSaid = 0;

  /** `folder` stands in for the home folder, so that nobody's own settings are read or changed. */
  async start(folder, language) {
    const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, LANG: 'C.UTF-8' };
    this.#env = Object.assign(env, { LANGUAGE: language, ACCESSIBILITY_ENABLED: '1' });
    const firstLine = async (...command) => (await once(this.#run(...command), 'line'))[0];
    env.DISPLAY = `:${await firstLine('Xvfb', '-displayfd', '1', '-screen', '0', '1280x900x24')}`;
    const bus = join(folder, 'bus.conf');
    writeFileSync(bus, busSettings(folder));
    symlinkSync(join('/usr/share/dbus-1/services', SERVICE), join(folder, SERVICE));
    env.DBUS_SESSION_BUS_ADDRESS = await firstLine('dbus-daemon', '--config-file', bus, '--print-address');
    writeFileSync(join(folder, 'orca-customizations.py'), PRINT_SPEECH);
    const log = this.#run('orca', '--user-prefs', folder, '--disable', 'braille,key-echo');
    log.on('line', (line) => this.#heard(line));
    await once(log, 'line');
    this.browser = await launchWindowedChromium(env, '--force-renderer-accessibility');
  }

  #run(program, ...args) {
    const child = spawn(findProgram(program), args, { env: this.#env, stdio: ['ignore', 'pipe', 'ignore'] });
    this.#children.unshift(child);
    return createInterface(child.stdout);
  }

  #heard(line) {
    const words = /^SPEECH OUTPUT: '(.*)'/.exec(line)?.[1].trim();
    if (words) this.#said.push(words);
    else if (line === STOP && this.#said.length && this.#said.at(-1) !== STOP) this.#said.push(STOP);
    this.#lastSaid = Date.now();
  }

  #xdotool(...args) {
    execFileSync(findProgram('xdotool'), args, { env: this.#env });
  }

  /** There is no window manager to give a new window the keyboard. */
  focusWindow() {
    this.#xdotool('search', '--sync', '--onlyvisible', '--class', 'chromium', 'windowfocus');
  }

  /** Presses a real key, by its X name. Orca never sees the keys that Playwright sends. */
  press(key) {
    this.#xdotool('key', key);
  }

  /** Waits for silence, and gives what was said since the last call. A ✂ is where Orca cut itself short. */
  async speech(silenceMs = SILENCE_MS) {
    this.#lastSaid = Date.now();
    const slowness = Math.max(1, loadavg()[0] / availableParallelism() / 2);
    while (Date.now() - this.#lastSaid < silenceMs * slowness) await sleep(100);
    return this.#said.splice(0).join(' | ').replaceAll(`| ${STOP}`, '✂');
  }

  async stop() {
    await this.browser?.close();
    for (const child of this.#children) child.kill();
  }
}
