/** The server's owner: their command, and their leg of the tour. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as report from '../../../client/web/js/admin/report-text.js';
import * as owner from '../../../client/web/js/admin/text.js';
import es from '../../../client/web/js/text/es.js';
import { named } from './person.js';
import { BINARY } from './server.js';

/** Runs `cuatro admin`, and gives what it prints. */
export async function admin(server, ...words) {
  const { stdout } = await promisify(execFile)(BINARY, ['admin', '--data', server.data, ...words], {
    env: {},
  });
  return stdout.trim();
}

export const ownerLink = (server) => admin(server, 'link', '--public-url', server.url);

export async function moderation({ person, server, t, names, stop }) {
  const language = t.product === es.product ? 'es' : 'en';
  const [words, reporting] = [owner[language], report[language]];
  await person.open('leaderboards');
  await person.press(reporting.report);
  await stop('report', names[1]);
  await person.press(reporting.reportName(named(names[1])));
  await person.isTold(reporting.sent);
  await person.open('admin');
  await person.sees(words.troubles.not_owner.title);
  await stop('not-owner');

  await admin(server, 'notice', words.noticeExample);
  await person.open('more');
  await person.open(await ownerLink(server));
  await person.sees(words.reports(1));
  await stop('owner', names[1]);
  await person.press(`${words.manage} ${named(names[1])}`);
  await person.sees(words.newNameHint);
  await stop('owner-player');
  await person.play('local');
  await person.page.locator('.notice').getByText(words.noticeExample).waitFor({ state: 'attached' });
  await stop('notice');
  await admin(server, 'notice', '');
}
