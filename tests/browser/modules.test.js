import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { SCREENS } from './support/screens.js';
import { REPOSITORY } from './support/server.js';

const WEB = join(REPOSITORY, 'client/web');
const read = (path) => readFileSync(join(WEB, path), 'utf8');

/** Each module, with all that it imports, at once or later. */
const imports = new Map(
  readdirSync(WEB, { recursive: true })
    .filter((path) => path.endsWith('.js'))
    .map((path) => [
      path,
      ts.preProcessFile(read(path)).importedFiles.map(({ fileName }) => join(dirname(path), fileName)),
    ]),
);

const screenModules = Object.values(SCREENS).map(({ module }) => `js/${module}`);
imports.get('js/router.js').push(...screenModules);

function findCircle(graph) {
  const cleared = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) return [...trail.slice(trail.indexOf(path)), path];
    if (cleared.has(path)) return undefined;
    cleared.add(path);
    return (graph.get(path) ?? []).map((next) => visit(next, [...trail, path])).find(Boolean);
  };
  return [...graph.keys()].map((path) => visit(path, [])).find(Boolean);
}

test('the page has no import circle', () => {
  assert.equal(findCircle(imports)?.join(' → '), undefined);
  assert.ok(findCircle(new Map([...imports, ['js/navigation.js', ['js/router.js']]])));
});

test('every screen has its module, its style sheet and a real place', () => {
  for (const [name, { module, style, place, ...unknown }] of Object.entries(SCREENS)) {
    assert.match(read(`js/${module}`), /^export (async )?function show\(/m, name);
    if (style) assert.ok(read(`css/${style}.css`), name);
    if (place) assert.equal(SCREENS[place]?.place, place, name);
    assert.deepEqual(unknown, {}, name);
  }
});

test('the page preloads exactly what its first screen imports', () => {
  const needed = new Set(['js/main.js', 'js/screens/play.js']);
  for (const path of needed) {
    for (const [, name] of read(path).matchAll(/^(?:import|\}).*'(\..*)';$/gm))
      needed.add(join(dirname(path), name));
  }
  needed.delete('js/main.js');
  const preloaded = read('index.html').match(/(?<=modulepreload" href="\{\{assets\}\}\/)[^"]+/g);
  assert.deepEqual(preloaded.sort(), [...needed, 'js/text/{{lang}}.js'].sort());
});
