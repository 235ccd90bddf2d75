import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { HOST } from './server.js';

export const SCREENS = {
  small: { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true },
  phone: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
  sideways: { viewport: { width: 568, height: 320 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH. On Debian: apt-get install ${names[0]}`);
  return found;
}

const WHOLE = ['chromium', 'chromium-browser', 'google-chrome'];
/** The shell has no window, tabs or settings, and opens a page for a third of the work. */
const LIGHTEST = ['chromium-headless-shell', ...WHOLE];

/** Chromium, able to resolve our own names for loopback and no other. */
const launchOptions = (programs, ...flags) => ({
  executablePath: findProgram(...programs),
  args: [
    `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1`,
    '--no-proxy-server',
    // No emulated graphics card, and fewer processes to pass each frame and request between.
    '--disable-gpu',
    '--disable-software-rasterizer',
    '--in-process-gpu',
    '--enable-features=NetworkServiceInProcess2',
    ...flags,
  ],
});

export const launchChromium = (...flags) => chromium.launch(launchOptions(LIGHTEST, ...flags));

/** For what the shell lacks, such as notifications. */
export const launchWholeChromium = () => chromium.launch(launchOptions(WHOLE));

/** With a window on the display that `env` names, for a screen reader. */
export const launchWindowedChromium = (env, ...flags) =>
  chromium.launch({ ...launchOptions(WHOLE, ...flags), headless: false, env });

/** For a proxy with a certificate of the test's own. A context's option would not cover the service worker. */
export const launchTrustingChromium = () => launchChromium('--ignore-certificate-errors');

/** A browser for one person, with a profile in `folder` whose settings block cookies and all site data. */
export function chromiumWithoutCookies(folder) {
  mkdirSync(join(folder, 'Default'));
  const settings = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(join(folder, 'Default/Preferences'), JSON.stringify(settings));
  return {
    newContext: (options) =>
      chromium.launchPersistentContext(folder, { ...launchOptions(WHOLE), ...options }),
  };
}
