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
  for (const [name, { module, style, place, strangers = false, ...unknown }] of Object.entries(SCREENS)) {
    assert.match(read(`js/${module}`), /^export (async )?function show\(/m, name);
    if (style) assert.ok(read(`css/${style}.css`), name);
    if (place) assert.equal(SCREENS[place]?.place, place, name);
    assert.equal(typeof strangers, 'boolean', name);
    assert.deepEqual(unknown, {}, name);
  }
});
