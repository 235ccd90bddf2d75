/** What the server sends of the page: less than the source, with the same meaning. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { stageGame } from './support/bot.js';
import { SCREENS } from './support/screens.js';
import { REPOSITORY } from './support/server.js';
import { useStage } from './support/stage.js';

const stage = useStage();

const HOME_BYTES = 80_000;
const LINK_BYTES = 100_000;

const WEB = join(REPOSITORY, 'client/web');
const files = (ending) => readdirSync(WEB, { recursive: true }).filter((path) => path.endsWith(ending));
const source = (path) => readFileSync(join(WEB, path), 'utf8');
const served = async (path) =>
  (await fetch(new URL(path, stage.server.direct), { headers: { 'accept-language': 'es' } })).text();
const parse = (text) => ts.createSourceFile('file.js', text, ts.ScriptTarget.Latest);

/** A syntax tree as a list, with neither comments nor positions. */
function flattened(node, list = []) {
  list.push([node.kind, node.operator, ts.isSourceFile(node) || node.text].join());
  ts.forEachChild(node, (child) => void flattened(child, list));
  list.push('end');
  return list;
}

test('each script is served with the syntax tree of its source', async () => {
  for (const path of files('.js')) {
    const tree = parse(await served(`assets/${path}`));
    assert.deepEqual(tree.parseDiagnostics, [], path);
    assert.deepEqual(flattened(tree), flattened(parse(source(path))), path);
  }
});

test('each style sheet is served with the rules of its source, and of what it imports', async () => {
  const { page } = await stage.person();
  // A browser keeps the text of a value that has a variable in it, with its spaces.
  const rules = async (text) => {
    const sheet = await new CSSStyleSheet().replace(text);
    return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\s+/g, ' ').replace(/, /g, ','));
  };
  const whole = (path) => source(path).replace(/@import "(.+)";/g, (_, name) => source(`css/${name}`));
  for (const path of files('.css'))
    assert.deepEqual(
      await page.evaluate(rules, await served(`assets/${path}`)),
      await page.evaluate(rules, whole(path)),
      path,
    );
});

test('each screen’s page preloads exactly what that screen starts with', async () => {
  for (const [name, { module }] of [['', SCREENS.play], ...Object.entries(SCREENS)]) {
    const needed = new Set(['js/main.js', 'js/text/es.js', `js/${module}`]);
    for (const path of needed) {
      for (const { moduleSpecifier } of parse(source(path)).statements)
        if (moduleSpecifier) needed.add(join(dirname(path), moduleSpecifier.text));
    }
    const preloaded = (await served(name)).match(/(?<=modulepreload" href="assets\/\w+\/)[^"]+/g);
    assert.deepEqual(preloaded.sort(), [...needed].sort(), name);
  }
});

/** Every response with its headers, for a new visitor, until `use` is done and the network is quiet. */
async function weigh(path, use) {
  const ana = await stage.person({ screen: 'small', locale: 'es-ES' });
  const devtools = await ana.context.newCDPSession(ana.page);
  let bytes = 0;
  devtools.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes += encodedDataLength));
  await devtools.send('Network.enable');
  await ana.open(path);
  await use(ana);
  await ana.page.waitForLoadState('networkidle');
  // A browser with a window also fetches the manifest and an icon.
  await ana.page.evaluate(async () => {
    for (const link of document.querySelectorAll('link[rel=manifest], link[rel$=icon]'))
      await (await fetch(link.href)).blob();
  });
  return bytes;
}

const shows = (selector) => (ana) => ana.page.locator(selector).first().waitFor();

test('a first visit is within its budget, at the home page and by each kind of link', async (context) => {
  const [host, guest] = [await stage.bot('Marta'), await stage.bot('Luis')];
  const invitation = await host.open({ mode: 'online' });
  const [over] = await stageGame(host, guest, '4545454');
  const tournament = await host.api('POST', 'tournaments', {
    name: '4.º B',
    format: 'swiss',
    clock: { initial_s: 180, increment_s: 2 },
  });
  const visits = [
    ['./', (ana) => ana.drop(4).then(() => ana.hasTurn()), HOME_BYTES],
    [`r/${invitation.code}`, shows('.answer input')],
    [`t/${tournament.code}`, shows('main form input')],
    [`g/${over.state.game.id}`, shows('.chart')],
    ['analysis?moves=4453', shows('.outcomes')],
    ['puzzles/daily', (ana) => ana.hasTurn()],
  ];
  const heavy = [];
  for (const [path, use, budget = LINK_BYTES] of visits) {
    const bytes = await weigh(path, use);
    context.diagnostic(`${path}: ${bytes} bytes`);
    if (!(bytes > 0 && bytes < budget)) heavy.push(path);
  }
  assert.deepEqual(heavy, []);
});
