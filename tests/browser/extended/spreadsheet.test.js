import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot, stageGame } from '../support/bot.js';
import { signedIn } from '../support/class.js';
import { Server } from '../support/server.js';

/** Commas, UTF-8, every text in quotes, and a file for each sheet. */
const AS_CSV = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,false,false,false,-1';

test('LibreOffice opens a class’s report, with names as text and figures as numbers', async (t) => {
  const server = await Server.start();
  const folder = mkdtempSync(join(tmpdir(), 'cuatro-report-'));
  t.after(() => server.stop().then(() => rmSync(folder, { recursive: true })));
  const teacher = await Bot.create(server, 'Profe');
  const path = `classes/${(await teacher.api('POST', 'classes', { name: '4B' })).id}`;
  const { pupils } = await teacher.api('POST', `${path}/pupils`, { names: ['Íñigo', '=1+1', '007'] });
  const [first, second] = await Promise.all(pupils.map(({ key }) => signedIn(server.direct, key)));
  await teacher.api('POST', `${path}/assignments`, { title: '=A1', lessons: ['four', 'block'] });
  await first.api('POST', 'me/lessons', { finished: ['four'] });
  await stageGame(first, second, '4141414');
  for (const pupil of [first, second]) pupil.leave();
  let rows = [];
  while (!rows[0]?.accuracy || !rows[1].mistake)
    [{ rows }] = await Promise.all([teacher.api('GET', `${path}/progress`), sleep(100)]);

  const headers = { authorization: `Bearer ${teacher.token}` };
  const report = await fetch(`${server.direct}api/${path}/report.xlsx?lang=en`, { headers });
  writeFileSync(join(folder, 'report.xlsx'), Buffer.from(await report.arrayBuffer()));
  const profile = `-env:UserInstallation=file://${folder}/profile`;
  execFileSync('soffice', [profile, '--headless', '--convert-to', AS_CSV, 'report.xlsx'], { cwd: folder });
  const sheet = (name) =>
    readFileSync(join(folder, `report-${name}.csv`), 'utf8')
      .trim()
      .split('\n');

  assert.ok(sheet('Progress')[1].startsWith(`"Íñigo",1,1,0,0,0,1,${rows[0].accuracy},`));
  assert.deepEqual(sheet('Progress').slice(2), [
    `"=1+1",1,0,0,1,0,0,${rows[1].accuracy},"Did not block a four",`,
    '"007",0,0,0,0,0,0,,,',
  ]);
  assert.deepEqual(sheet('Homework'), ['"Name","=A1 (of 2)"', '"Íñigo",1', '"=1+1",0', '"007",0']);
  assert.deepEqual(sheet('League').slice(0, 2), ['"Rank","Name","Points"', '1,"Íñigo",0']);
});
