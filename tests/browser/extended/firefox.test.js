import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../support/browser.js';
import { TIMEOUT_MS } from '../support/person.js';
import { HOST, Server } from '../support/server.js';

test('a game is played in Firefox, by mouse and keyboard', async (context) => {
  const server = await Server.start();
  context.after(() => server.stop());
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('firefox-esr', 'firefox'),
    timeout: TIMEOUT_MS,
    extraPrefsFirefox: {
      // Every name, ours included, is loopback.
      'network.dns.forceResolve': '127.0.0.1',
      'network.dns.localDomains': HOST,
      'network.proxy.type': 0,
      'intl.accept_languages': 'es',
    },
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (line) => line.type() === 'error' && problems.push(line.text()));

  await page.goto(`${server.url}play/local`);
  await page.waitForSelector('.board[data-playable=true]');
  for (const [ply, column] of [...'4455663'].entries()) {
    await (ply % 2 ? page.keyboard.press(column) : page.click(`.column:nth-child(${column})`));
    await page.waitForSelector(`.board[data-moves="${'4455663'.slice(0, ply + 1)}"]`);
  }
  await page.waitForSelector('.banner');
  assert.equal(await page.$eval('.status', (status) => status.textContent), 'Gana Jugador\u00a01');
  assert.equal((await page.$$('.slot.won')).length, 4);
  assert.deepEqual(problems, []);
});
