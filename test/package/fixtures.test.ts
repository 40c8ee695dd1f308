// The files in test/fixtures stand for what users have stored. They are never regenerated: a failure here is a broken promise.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { getQuickJS } from 'quickjs-emscripten';
import { defineSchema, formatReplay, formatSave, loadSave, parseReplay, runReplay } from 'tickproof';
import { games } from 'tickproof/games';
import { describe, expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { ROOT } from '../support/cli.js';

const read = (name) => readFileSync(join(ROOT, 'test/fixtures/format-1', name), 'utf8');
const names = readdirSync(join(ROOT, 'test/fixtures/format-1'));
const replays = Object.fromEntries(
  names.filter((name) => name.endsWith('.replay.json')).map((name) => [name, read(name)]),
);

test('every game has a stored replay, and every mode of Poo*Bert', () => {
  const kinds = Object.values(replays)
    .map(parseReplay)
    .map(({ game, options }) => `${game} ${options.mode ?? ''}`.trim());
  expect(new Set(kinds)).toEqual(
    new Set(['pepita', 'underwater', 'poobert solo', 'poobert versus', 'poobert machine']),
  );
});

describe.each(Object.keys(games))('the stored save of %s', (name) => {
  const text = read(`${name}.save.json`);
  const sequel = parseReplay(replays[`${name}-resumed.replay.json`]);

  test('opens whole, at the hash that its stored sequel starts from', () => {
    const simulation = loadSave(games[name], text);
    expect(simulation.hash()).toBe(sequel.hashes[0].hash);
    expect(JSON.parse(formatSave(simulation))).toMatchObject(JSON.parse(text));
    expect(parseReplay(formatReplay(sequel))).toEqual(sequel);
  });

  test('opens, and plays on alike, after the game gains a field and a component', () => {
    const { schema } = games[name];
    const components = {
      Halo: { size: 'f32' },
      ...schema.components,
      Position: { z: 'f64', ...schema.components.Position },
    };
    const grown = { ...games[name], schema: defineSchema({ ...schema, components }) };
    expect(loadSave(grown, text).hash()).toBe(sequel.hashes[0].hash);
    expect(runReplay(grown, sequel).hash()).toBe(sequel.hashes.at(-1).hash);
  });
});

/** The built package on a bare engine: it verifies every stored replay, and sums up a sweep of each math function. */
const PROGRAM = `
  import { parseReplay, verifyReplay } from 'tickproof';
  import { games } from 'tickproof/games';
  import * as math from 'tickproof/math';

  const results = {};
  for (const [name, text] of Object.entries(${JSON.stringify(replays)})) {
    const replay = parseReplay(text);
    const { simulation, divergence } = verifyReplay(games[replay.game], replay);
    results[name] = divergence?.message ?? simulation.hash();
  }
  const bits = new DataView(new ArrayBuffer(8));
  const scales = [1e-300, 1e-5, 1, 1, 7, 300, 1e9, 1e200];
  for (const name of ['sin', 'cos', 'atan2', 'exp', 'log', 'pow', 'hypot']) {
    let sum = 0;
    for (let i = 0; i < 4000; i++) {
      const value = math[name](((i * 0.6180339887) % 2 - 0.5) * scales[i & 7], ((i * 0.4142135623) % 2 - 1) * scales[(i >> 3) & 7]);
      if (value !== value) continue;
      bits.setFloat64(0, value);
      sum = Math.imul(Math.imul(sum ^ bits.getInt32(0), 16777619) ^ bits.getInt32(4), 16777619);
    }
    results[name] = sum;
  }
  globalThis.results = JSON.stringify(results);`;

const options = { stdin: { contents: PROGRAM, resolveDir: ROOT }, bundle: true, write: false, tsconfigRaw: {} };
const script = `${buildSync(options).outputFiles[0].text};globalThis.results`;
const expected = {
  ...Object.fromEntries(Object.entries(replays).map(([name, text]) => [name, JSON.parse(text).hashes.at(-1).hash])),
  ...JSON.parse(readFileSync(join(ROOT, 'test/fixtures/math.json'), 'utf8')),
};

test('stored replays and tickproof/math give the stored results on Node', () => {
  expect(JSON.parse(runInThisContext(script))).toEqual(expected);
});

test('stored replays and tickproof/math give the stored results on QuickJS', async () => {
  expect(JSON.parse((await getQuickJS()).evalCode(script))).toEqual(expected);
});

describeInBrowser('in a browser', (newPage) => {
  test('stored replays and tickproof/math give the stored results on Chromium', async () => {
    expect(JSON.parse(await (await newPage()).evaluate(script))).toEqual(expected);
  });
});
