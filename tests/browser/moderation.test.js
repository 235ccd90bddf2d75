import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { en as reporting, es } from '../../client/web/js/admin/report-text.js';
import { en as words } from '../../client/web/js/admin/text.js';
import { en as teaching } from '../../client/web/js/classes/teacher-text.js';
import { en as bots } from '../../client/web/js/bots/text.js';
import { stageGame } from './support/bot.js';
import { admin, ownerLink } from './support/owner.js';
import { named } from './support/person.js';
import { useStage } from './support/stage.js';
import { earnScore } from './support/tactics.js';
import { enterBot } from './support/tournament.js';

const stage = useStage();

/** Unkind, and nothing that a filter could know. */
const NAME = 'Marta copies';

async function arriveAsOwner(options) {
  const owner = await stage.person(options);
  await owner.open(await ownerLink(stage.server));
  await owner.sees(words.healthy);
  return owner;
}

const leaves = (person, text) =>
  person.page.locator('main').getByText(text).first().waitFor({ state: 'detached' });

test('a reported name is removed by the owner, and leaves the leaderboard and the live list', async () => {
  const [rude, rival] = [await stage.bot(NAME), await stage.bot('Luis')];
  await earnScore(rude);
  const [{ code }] = await stageGame(rude, rival, '4455', { listed: true });
  const [ana, watcher] = [await stage.person({ screen: 'phone' }), await stage.person()];
  await watcher.open(`r/${code}`);
  await watcher.press(reporting.report);
  await watcher.press(reporting.reportName(named(NAME)));
  await watcher.isTold(reporting.sent);
  await watcher.open('watch');
  await watcher.sees(NAME);
  await ana.open('leaderboards');
  await ana.press(reporting.report);
  await ana.press(reporting.reportName(named(NAME)));
  await ana.isTold(reporting.sent);

  const owner = await arriveAsOwner();
  assert.equal(new URL(owner.page.url()).hash, '');
  await owner.sees(words.reports(2));
  await owner.press(`${words.manage} ${named(NAME)}`);
  await owner.press(words.acts.hide);
  await owner.sees(words.noReports);
  await leaves(watcher, NAME);
  await watcher.sees(watcher.t.nobodyPlaying);
  await ana.page.reload();
  await ana.sees(ana.t.noLeaders);

  await owner.press(`${words.manage} ${named(NAME)}`);
  await owner.field(words.newName).fill('Pedro');
  await owner.keys('Enter');
  await owner.press(`${words.manage} ${named('Pedro')}`);
  await owner.press(words.acts.show);
  await watcher.sees('Pedro');
  await ana.page.reload();
  await ana.sees('Pedro');
});

test('a notice and a ban reach an open page', async () => {
  const [ana, owner] = [await stage.person({ screen: 'small', locale: 'es-ES' }), await arriveAsOwner()];
  ana.expectErrors(/status of 403/);
  await ana.play('local');
  await ana.api('me', 'PATCH', { name: 'Ana' });
  await owner.field(words.noticeText).fill('<b>Back</b> at six');
  await owner.press(words.post);
  const notice = ana.page.locator('.notice').getByText('<b>Back</b> at six');
  await notice.waitFor();
  await owner.press(words.takeDown);
  await notice.waitFor({ state: 'detached' });

  await owner.field(words.searchField).fill('ana');
  await owner.press(words.find);
  await owner.press(`${words.manage} ${named('Ana')}`);
  await owner.press(words.acts.ban);
  await owner.confirm();
  await ana.page.locator('.notice').getByText(ana.t.errors.banned).waitFor();
  await ana.page.reload();
  await ana.sees(ana.t.troubles.banned.title);
  await ana.press(es.ownData);
  const download = ana.page.waitForEvent('download');
  await ana.press(ana.t.exportData);
  assert.equal(JSON.parse(await readFile(await (await download).path())).moderation.banned, true);
  await ana.press(ana.t.deleteData);
  await ana.confirm();
  await ana.isTold(ana.t.deleted);
  await ana.page.locator('.notice').getByText(ana.t.errors.banned).waitFor({ state: 'detached' });
  assert.doesNotMatch(JSON.stringify((await owner.api('admin/overview')).restricted), /Ana/);
});

test('the list of bots gives their boards, and one is reported and blocked from it', async () => {
  const program = await stage.bot('Maker');
  program.token = null;
  await program.goOnlineAsBot('Robo');
  const ana = await stage.person({ screen: 'small' });
  await program.api('PUT', 'me/boards', { boards: ['8x7'] });
  await ana.open('bots');
  await ana.sees(bots.plays('7 × 6, 8 × 7'));
  await ana.page.getByRole('radio', { name: '6 × 5' }).check();
  await ana.sees(bots.playsOnly('7 × 6, 8 × 7'));
  assert.ok(await ana.control(bots.challengeNamed(named('Robo'))).isDisabled());
  await ana.press(reporting.report);
  await ana.press(reporting.reportName(named('Robo')));
  await ana.isTold(reporting.sent);
  await ana.press(reporting.report);
  await ana.press(reporting.blockName(named('Robo')));
  await ana.isTold(reporting.blocked(named('Robo')));
  assert.equal((await ana.api('me/blocks')).players[0].name, 'Robo');
});

test('a title and a place set aside are reported, and a banned teacher deletes their class', async () => {
  const asked = { name: 'Rude cup', format: 'swiss', clock: null };
  const host = await stage.bot('Host');
  const { code } = await host.api('POST', 'tournaments', asked);
  const lender = await stage.bot('Lender');
  await enterBot(await stage.bot('Eva'), code, 'Eva');
  await enterBot(lender, code, 'Rude place');
  await host.api('POST', `tournaments/${code}/start`);
  const place = await host.api('POST', `tournaments/${code}/entrants/0/transfer`);
  await lender.api('POST', `tournaments/${code}/claim`, { code: place.code, set_aside: true });
  const ana = await stage.person({ screen: 'small' });
  ana.expectErrors(/status of 403/);
  await ana.open(`t/${code}`);
  await ana.press(reporting.reportTitle);
  await ana.confirm();
  await ana.isTold(reporting.sent);
  await ana.page.locator('.standings button', { hasText: 'Rude place' }).tap();
  await ana.press(reporting.report);
  await ana.press(reporting.reportName(named('Rude place')));
  await ana.page.waitForFunction((sent) => window.passing.filter((text) => text === sent)[1], reporting.sent);
  await ana.keys('Escape');
  const owner = await arriveAsOwner();
  for (const name of ['Rude cup', 'Rude place'])
    await owner
      .control(`${words.manage} ${named(name)}`)
      .first()
      .waitFor();
  const { title_id: title, standings } = await ana.api(`tournaments/${code}`);
  assert.deepEqual(
    (await ana.api('me/export')).moderation.reports_made.map(({ player }) => player).sort(),
    [title, standings.find(({ name }) => name === 'Rude place').id].sort(),
  );

  await ana.api('classes', 'POST', { name: '4B' });
  await admin(stage.server, 'ban', (await ana.api('me')).id);
  await ana.press(reporting.ownData);
  const erase = ana.control(`${teaching.deleteClass}: ${named('4B')}`);
  await erase.tap();
  await ana.confirm();
  await ana.page.getByRole('heading', { name: teaching.classes }).waitFor({ state: 'detached' });
  assert.deepEqual((await ana.api('me/classes')).classes, []);
  await admin(stage.server, 'unban', (await ana.api('me')).id);
  await host.api('POST', `tournaments/${code}/end`);
  await host.api('DELETE', `tournaments/${code}`);
});

test('the owner deletes a finished tournament, from its list or by its title', async () => {
  const [teacher, owner] = [await stage.bot('Profe'), await arriveAsOwner()];
  for (const name of ['Autumn cup', 'Spring cup']) {
    const { code } = await teacher.api('POST', 'tournaments', { name, format: 'swiss', clock: null });
    await teacher.api('POST', `tournaments/${code}/end`);
  }
  await owner.page.getByText(words.finishedTournaments).click();
  await owner.press(`${words.acts.delete} ${named('Autumn cup')}`);
  await owner.confirm();
  await owner.isTold(words.done.delete_tournament);

  await owner.field(words.searchField).fill('Spring cup');
  await owner.keys('Enter');
  await owner.press(`${words.manage} ${named('Spring cup')}`);
  await owner.press(words.deleteTournament);
  await owner.confirm();
  await owner.page.locator('.owner-list a', { hasText: 'Spring cup' }).waitFor({ state: 'detached' });
  assert.deepEqual((await teacher.api('GET', 'me/tournaments')).tournaments, []);
});

test('a link lets one browser in, until it is revoked', async () => {
  const [owner, other, link] = [await stage.person(), await stage.person(), await ownerLink(stage.server)];
  for (const person of [owner, other]) person.expectErrors(/status of 403/);
  await owner.open('admin');
  await owner.sees(words.troubles.not_owner.title);
  // Pasted into the same tab, it changes only the fragment.
  await owner.page.goto(link);
  await owner.sees(words.healthy);
  await other.open(link);
  await other.sees(words.troubles.bad_owner_link.title);
  await admin(stage.server, 'revoke');
  await owner.sees(words.troubles.not_owner.title);
});
