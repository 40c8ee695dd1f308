// Everything here is promised for good. Add to these lists; never take from them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript6';
import { describe, expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';

const EXPORTS = {
  '.': `
    Energy Gravity Hitbox InputError Lifetime Position Shooter SystemError TileColor Velocity attach clamp consume
    countUnfinished createBotController createKeyController createLoop createSimulation createTimeline defineGame
    defineSchema every expire fall fallUnless findAt formatReplay formatSave formatScript keysOf loadSave move overlaps
    paint parseReplay parseScript readGrid reload run runReplay sceneOf secondsAt startReplay tryToShoot verifyReplay when
    Action Bot Bundle Clock Controller Entity Game GridMark Hold Input Inspection KeyBinding KeyController Loop Options
    Place Properties Random ReadonlyWorld Renderer Replay Scene Schema Seed Shape Simulation Snapshot Sprite System Term
    Timeline Verification World
    gridOf listOf oneOf Grid Move ReadonlyGrid definePrefab overlappingPairs readLevels Level
    watchEntities Frame GamepadBinding PointerBinding Sound WorldRenderer`,
  './math': 'atan2 cos exp hypot log pow sin',
  './testing':
    'arbitraryInputs arbitraryOptions assertGame checkGame formatReport CheckSettings Failure Progress Report solveGame Solution SolveSettings',
  './vitest': 'tickproof',
  './net': 'joinMatch Link Match',
  './games': 'games pepita poobert underwater',
  './canvas':
    'canvasClock createCanvasKeyboard createCanvasRenderer CanvasKeyboard createCanvasGamepad createCanvasPointer createSoundRenderer CanvasGamepad CanvasPointer SoundRenderer',
  './pixi': 'createPixiRenderer',
  './bitecs': 'mirrorWorld Mirror',
  './terminal':
    'createTerminalKeyboard createTerminalRenderer frameToText terminalClock TerminalKeyboard TerminalRenderer',
};

const RUN_FLAGS = 'seed ticks inputs bot set from save record json';
const FLAGS = {
  list: 'json',
  run: RUN_FLAGS,
  play: RUN_FLAGS,
  serve: 'port out online host',
  replay: 'watch trace out ticks game json',
  diff: 'game json',
  check: 'seed runs seconds ticks set same-as bot corpus lcov no-bot replay require strict timeout jobs queue out json',
  mutate: 'only seed set effort min-score timeout jobs queue out json',
  solve: 'goal all hints seed set sweep max-states max-megabytes seconds out json',
  batch: 'seeds bot set ticks timeout jobs queue shard out json',
  worker: 'queue jobs',
  bench: 'seed bot set ticks seconds json',
};

const words = (text) => text.trim().split(/\s+/).sort();
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const manual = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => read(`docs/${name}`))
  .join('\n');
const { exports: entries } = JSON.parse(read('package.json'));
const program = ts.createProgram(
  Object.keys(EXPORTS).map((entry) => join(ROOT, entries[entry].types)),
  { module: ts.ModuleKind.NodeNext, types: [], noLib: true },
);
const checker = program.getTypeChecker();

describe.each(Object.entries(EXPORTS))('the entry %s', (entry, expected) => {
  const symbols = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(join(ROOT, entries[entry].types))),
  );

  test('exports just these names', () => {
    expect(symbols.map(({ name }) => name).sort()).toEqual(words(expected));
  });

  test('has a doc comment for each, and a mention in the manual', () => {
    const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    const isDocumented = (symbol) =>
      resolve(symbol).getDocumentationComment(checker).length > 0 && new RegExp(`\`${symbol.name}\\b`).test(manual);
    expect(symbols.filter((symbol) => !isDocumented(symbol)).map(({ name }) => name)).toEqual([]);
  });
});

test('the declarations that the entries reach have no `any` but `Untyped`, for the values of an unknown game', () => {
  const hasAny = (node) =>
    node.name?.text !== 'Untyped' && (node.kind === ts.SyntaxKind.AnyKeyword || ts.forEachChild(node, hasAny));
  const own = program.getSourceFiles().filter(({ fileName }) => !fileName.includes('node_modules'));
  expect(own.length).toBeGreaterThan(20);
  expect(own.filter(hasAny).map(({ fileName }) => fileName)).toEqual([]);
});

test('the command has just these commands and flags', () => {
  const { tickproof } = sandbox();
  const listed = (pattern, ...args) =>
    [...tickproof(...args, '--help').stdout.matchAll(pattern)].map(([, name]) => name).sort();
  expect(listed(/^ {2}(\w+) \[options\]/gm)).toEqual(Object.keys(FLAGS).sort());
  for (const [command, flags] of Object.entries(FLAGS))
    expect(listed(/^ {2}--([\w-]+)/gm, command)).toEqual(words(flags));
});
