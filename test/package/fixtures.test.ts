// The files in test/fixtures stand for what users have stored. They are never regenerated: a failure here is a broken promise.
import { runInThisContext } from 'node:vm';
import { getQuickJS } from 'quickjs-emscripten';
import { defineSchema, formatReplay, formatSave, loadSave, parseReplay, runReplay } from 'tickproof';
import { games } from 'tickproof/games';
import { describe, expect, test } from 'vitest';
import bazaar from '../fixtures/format-2/bazaar.js';
import { expected, read, replays, script } from '../support/fixture-program.js';

test('every game has a stored replay, and every mode of Poo*Bert', () => {
  const kinds = Object.values(replays)
    .map(parseReplay)
    .map(({ game, options }) => `${game} ${options.mode ?? ''}`.trim());
  expect(new Set(kinds)).toEqual(
    new Set(['pepita', 'underwater', 'poobert solo', 'poobert versus', 'poobert machine', 'bazaar']),
  );
});

test('the stored save of format 2 opens whole, at the hash that its stored sequel starts from', () => {
  const simulation = loadSave(bazaar, read('bazaar.save.json'));
  const sequel = parseReplay(replays['bazaar-resumed.replay.json']);
  expect(simulation.hash()).toBe(sequel.hashes[0].hash);
  expect(JSON.parse(formatSave(simulation))).toMatchObject(JSON.parse(read('bazaar.save.json')));
  expect(parseReplay(formatReplay(sequel))).toEqual(sequel);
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

test('stored replays and tickproof/math give the stored results on Node', () => {
  expect(JSON.parse(runInThisContext(script))).toEqual(expected);
});

test('stored replays and tickproof/math give the stored results on QuickJS', async () => {
  expect(JSON.parse((await getQuickJS()).evalCode(script))).toEqual(expected);
});
