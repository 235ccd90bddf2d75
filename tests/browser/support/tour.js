/** Walks one person through every screen, for the accessibility tests and for screenshots. */
import { stageGame } from './bot.js';
import { learning, wordsOf } from './coach.js';
import { moderation } from './owner.js';
import { botList } from './bots-tour.js';
import { named } from './person.js';
import { rivalScreens } from './rivals.js';
import { beatMachine, earnScore } from './tactics.js';
import { entrantScreens, tournamentScreens } from './tournament.js';

/** A game with a missed win and a blunder in it. */
export const SAMPLE_GAME = '4453344553355667';

export const LEGS = [
  emptyScreens,
  machineGame,
  hostedGame,
  watching,
  rivalScreens,
  ownPages,
  learning,
  moderation,
  tournamentScreens,
  entrantScreens,
  botList,
  troubles,
];

/** `visit(screen, name)` is called at each stop, with a player's name that should be on it, if any. */
export async function tour(stage, options, names, visit, legs = LEGS) {
  const server = await stage.ownServer('--absence-s', '1');
  const person = await stage.person({ server, ...options });
  person.expectErrors(/status of 4\d\d/);
  const bots = [];
  for (const name of names.slice(1)) bots.push(await stage.bot(name, server));
  const scene = {
    person,
    server,
    t: person.t,
    names,
    bots,
    stop: (screen, name) => visit(person, screen, name),
  };
  for (const leg of legs) await leg(scene);
}

async function emptyScreens({ person, t, stop }) {
  const empty = { watch: t.nobodyPlaying, games: t.noGames, leaderboards: t.noLeaders };
  for (const [path, text] of Object.entries(empty)) {
    await person.open(path);
    await person.sees(text);
    await stop(`${path}-empty`);
  }
  for (const path of ['rivals', 'bots', 'ratings', 'progress', 'puzzles/mine']) {
    await person.open(path);
    await stop(`${path.replace('/', '-')}-empty`);
  }
}

async function machineGame({ person, t, names, stop }) {
  await person.play('easy');
  await person.api('me', 'PATCH', { name: names[0], leaderboard: true });
  await person.sees(t.levelHints.easy);
  await stop('first-visit');
  await beatMachine(person);
  await person.sees(t.newBest);
  await stop('won', names[0]);
  await person.press(t.shareGame);
  await person.sees(t.replaceLink);
  await stop('share');
  await person.play('medium');
  await person.drop(1);
  await person.hasTurn();
  await stop('playing');
  await person.play('local');
  await person.keys(...'4453');
  await person.seesBoard('4453');
  await stop('same-screen');
  await person.keys('n');
  await person.sees(t.giveUp.local.text);
  await stop('confirm');
  await person.keys('Escape');
  await person.page.locator('dialog').waitFor({ state: 'detached' });
  await person.keys(...'647');
  await person.status(t.wins(t.playerNumber(1)));
  await stop('same-screen-won');
  await person.press(t.again);
  await person.seesBoard('');
  for (const place of ['people', 'learn', 'more']) {
    await person.press(t.nav[place]);
    await person.page.getByRole('heading', { name: t.nav[place], level: 1 }).waitFor();
    await stop(place);
  }
}

async function hostedGame({ person, t, names, bots, stop }) {
  await person.open('friend');
  await stop('friend');
  const code = (await person.invite(names[0], { clock: [1800, 5] })).split('/').at(-1);
  await stop('invitation-sent', names[0]);
  const rival = await bots[0].sit(code);
  for (const [mine, theirs] of ['44', '53', '34']) {
    await person.drop(Number(mine));
    await rival.move(Number(theirs));
  }
  await person.seesBoard('445334');
  rival.send({ type: 'react', reaction: 'good_move' });
  await stop('online', names[1]);
  rival.send({ type: 'offer', kind: 'draw' });
  await person.sees(t.offers.draw.received(named(names[1])));
  await stop('offer', names[1]);
  await person.drop(5);
  rival.close();
  await person.sees(t.claimWin);
  await stop('absence', names[1]);
  await person.press(t.claimWin);
  await person.status(t.youWon);
  await stop('online-over', names[1]);

  const invitation = await bots[0].open({ mode: 'online', clock: { initial_s: 180, increment_s: 2 } });
  await person.open(`r/${invitation.code}`);
  await person.field(t.yourName).waitFor();
  await stop('invitation-received', names[1]);
  await person.open('quick');
  await stop('quick');
  await person.press(t.findRival);
  await person.sees(t.seeking);
  await stop('seeking');
  await person.page.locator('main').getByRole('button', { name: t.cancel }).click();
  await person.control(t.findRival).waitFor();
}

async function watching({ person, t, names, bots, stop }) {
  const sides = await stageGame(bots[1], bots[2], SAMPLE_GAME.slice(0, -1), { listed: true });
  await person.open('watch');
  await person.sees(names[2]);
  await stop('watch', names[2]);
  await person.open('tv');
  await person.seesBoard(SAMPLE_GAME.slice(0, -1));
  await stop('tv', names[3]);
  await person.open(`r/${sides[0].state.code}`);
  await person.press(t.steps.previous);
  await person.sees(t.backToLive);
  await stop('watching-the-past', names[3]);
  await person.press(t.backToLive);
  await sides[1].move(Number(SAMPLE_GAME.at(-1)));
  sides[1].send({ type: 'resign' });
  await person.control(t.review).waitFor();
  await stop('watched-to-the-end', names[3]);

  await person.open(`g/${sides[0].state.game.id}`);
  await person.page.locator('.chart').waitFor();
  await stop('replay', names[2]);
  await person.keys('ArrowLeft', 'ArrowLeft', 'ArrowLeft');
  await stop('review', names[3]);
  await person.press(wordsOf(person).review.showLine);
  await stop('review-line');
  await person.press(wordsOf(person).coach.tryAgain);
  await stop('try-again');
  await person.press(t.nav.play);
  await person.control(wordsOf(person).coach.hint).waitFor();
  await stop('practice');
  await person.open(`analysis?moves=${SAMPLE_GAME.slice(0, 14)}`);
  await person.page.locator('.outcomes').waitFor();
  await stop('analysis');
  await person.open('analysis?moves=448');
  await person.sees(t.moveFaults.not_a_column);
  await stop('analysis-refused');
}

async function ownPages({ person, t, names, bots, stop }) {
  for (const bot of bots) await earnScore(bot);
  for (const [path, name] of [
    ['games', names[1]],
    ['leaderboards', names[3]],
    ['help'],
    ['settings/data'],
    ['settings'],
  ]) {
    await person.open(path);
    await stop(path.replace('/', '-'), name);
  }
  await person.press(t.pairAnother);
  await person.sees(t.pairWarning);
  await stop('pairing-code');
  await person.open('pair');
  await stop('pair');
  await person.field(t.pairingCode).fill((await bots[0].api('POST', 'me/pairing')).code);
  await person.press(t.proceed);
  await person.sees(t.becomeKeeps);
  await stop('pair-question', names[1]);
  for (const path of ['players', 'key', 'key/mine']) {
    await person.open(path);
    await stop(path.replace('/', '-'));
  }
  await person.page.locator('main form .button').click();
  await person.page.locator('.key-sheet').waitFor();
  await stop('key-sheet');
}

async function troubles({ person, server, t, stop }) {
  const paths = { no_such_room: 'r/22222222', no_such_game: 'g/none', not_found: 'nowhere' };
  for (const [trouble, path] of Object.entries(paths)) {
    await person.open(path);
    await person.sees(t.troubles[trouble].title);
    await stop(trouble.replaceAll('_', '-'));
  }
  person.expectErrors(/WebSocket connection|net::ERR_/);
  await person.play('hard');
  await server.kill();
  await person.sees(t.health.lost);
  await stop('reconnecting');
  await person.press(t.levels.medium);
  await person.sees(t.troubles.network.title);
  await stop('no-connection');
}
