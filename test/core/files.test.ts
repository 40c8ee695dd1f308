import fc from 'fast-check';
import {
  createSimulation,
  defineSchema,
  formatReplay,
  formatSave,
  formatScript,
  InputError,
  loadSave,
  parseReplay,
  parseScript,
  run,
  runReplay,
  verifyReplay,
} from 'tickproof';
import { describe, expect, test } from 'vitest';
import { holds, swarm, swarmSchema, ticksArbitrary } from '../support/swarm.js';

const SCRIPT = '# both players\n70 grow\n47\n30 turn grow 2:cull\n';
const played = createSimulation(swarm, { seed: 7, options: { size: 4 } });
const replay = run(played, { inputs: SCRIPT });
const [saveText, replayText] = [formatSave(played), formatReplay(replay)];
const edited = (text, change) => {
  const document = JSON.parse(text);
  change(document);
  return JSON.stringify(document);
};

describe('a script', () => {
  test('gives each line its ticks and each player their actions', () => {
    expect(parseScript(SCRIPT)).toEqual([
      { ticks: 70, actions: [['grow']] },
      { ticks: 47, actions: [] },
      { ticks: 30, actions: [['turn', 'grow'], ['cull']] },
    ]);
    expect(formatScript(parseScript(SCRIPT))).toBe('70 grow\n47\n30 turn grow 2:cull\n');
  });

  test.each([
    ['a byte-order mark', `\ufeff${SCRIPT}`],
    ['CRLF', SCRIPT.replaceAll('\n', '\r\n')],
    ['CR', SCRIPT.replaceAll('\n', '\r')],
    ['spaces, tabs and blank lines', SCRIPT.replaceAll('\n', ' \t\n\n  ').replace(' grow', '\t\u00a0grow')],
    ['no final newline', SCRIPT.trimEnd()],
    ['upper case', SCRIPT.toUpperCase()],
    ['player 1 spelled out, and a comment', SCRIPT.replace('70 grow', '70 1:grow grow # twice\n0 turn')],
  ])('reads the same with %s', (_, text) => {
    expect(parseScript(text, played)).toEqual(parseScript(SCRIPT));
  });

  test.each([
    ['My moves\n1 grow', 'script line 1: expected a whole number of ticks, as in "30 left", not "My"'],
    ['1 grow\n\n-3', 'script line 3: expected a whole number'],
    ['1.5 grow', 'not "1.5"'],
    ['1 000 grow', 'expected an action such as "fire" or "2:fire", not "000"'],
    ['1 fly', 'script line 1: unknown action "fly"; use one of grow, cull, turn'],
    ['1 3:grow', 'has input for player 3, but the game has 2 players'],
    ['1 0:grow', 'players count from 1'],
    ['1 99999999999:grow', 'players count from 1'],
    ['9999999\n2', 'script line 2: the inputs pass the limit of 10000000 ticks'],
  ])('%j is refused by line', (text, message) => {
    expect(() => parseScript(text, played)).toThrow(message);
  });
});

describe('a replay', () => {
  test('survives its file and verifies, from setup or from a save', () => {
    holds(
      fc.property(ticksArbitrary, fc.nat(70), (ticks, before) => {
        const simulation = createSimulation(swarm);
        run(simulation, { bots: ['keen'], ticks: before });
        const recorded = run(simulation, { inputs: ticks.map((actions) => ({ ticks: 2, actions })) });
        const read = parseReplay(formatReplay(recorded));
        expect(read).toEqual(recorded);
        expect(verifyReplay(swarm, read).divergence).toBeUndefined();
        expect(runReplay(swarm, read).hash()).toBe(simulation.hash());
      }),
      20,
    );
  });

  test('keeps its start when that was an edited save at tick 0', () => {
    const simulation = loadSave(
      swarm,
      edited(formatSave(createSimulation(swarm)), (save) => (save.state.score = 9)),
    );
    expect(verifyReplay(swarm, run(simulation, { ticks: 3 })).divergence).toBeUndefined();
  });

  test.each([
    ['an input', (file) => (file.inputs[1] = '47 2:cull'), 61, 120],
    ['the seed', (file) => (file.seed = 8), 0, 0],
    ['the last hash', (file) => (file.hashes[3].hash = '0'.repeat(16)), 121, 147],
    ['a shorter end', (file) => (file.inputs[2] = '20 grow turn 2:cull'), 121, 137],
    ['a longer end', (file) => file.inputs.push('5'), 148, 152],
    ['an error that never came', (file) => (file.error = 'boom'), 147, 147],
  ])('edited in %s diverges between the hashes around the edit', (_, change, fromTick, toTick) => {
    expect(verifyReplay(swarm, parseReplay(edited(replayText, change))).divergence).toMatchObject({ fromTick, toTick });
  });

  test('from another version of the rules opens and says so', () => {
    expect(verifyReplay({ ...swarm, version: 2 }, replay)).toMatchObject({
      divergence: undefined,
      warning: 'made with version 1 of the rules of "swarm", and this is version 2',
    });
  });

  test.each([
    ['replay: the file has format 3, and this tickproof reads up to 2', (file) => (file.format = 3)],
    ['this is a replay of "./other.js", not of "swarm"', (file) => (file.game = './other.js')],
    ['replay: inputs[1]: unknown action "fly"', (file) => (file.inputs[1] = '1 fly')],
    ['replay: inputs[1]: the inputs pass the limit', (file) => (file.inputs[1] = `${10 ** 15}`)],
    ['inputs[1] must be a script line', (file) => (file.inputs[1] = 4)],
    ['hashes[1].tick must be 148 or more', (file) => file.hashes.reverse()],
    ['hashes must be a list of at least one hash', (file) => (file.hashes = [])],
    ['seed is missing', (file) => delete file.seed],
    ['replay: option size must be a whole number from 0 to 20', (file) => (file.options.size = 99)],
    ['start has another game, seed or options', (file) => (file.start = { ...JSON.parse(saveText), seed: 8 })],
  ])('with impossible contents is refused by name: %s', (message, change) => {
    expect(() => runReplay(swarm, parseReplay(edited(replayText, change)))).toThrow(message);
  });
});

describe('a save', () => {
  test('opens after its game gains a field, a component, a state entry, an option and an action', () => {
    const { components, state, options, actions } = swarmSchema;
    const schema = defineSchema({
      ...swarmSchema,
      components: { Shield: { left: 'i32' }, ...components, Position: { z: 'f32', ...components.Position } },
      state: { bonus: 3, ...state },
      options: { ...options, fog: { default: true } },
      actions: ['wave', ...actions],
    });
    const loaded = loadSave({ ...swarm, schema }, saveText);
    const { entities, state: before } = played.inspect();
    expect(loaded.inspect()).toEqual({
      tick: 147,
      state: { ...before, bonus: 3 },
      entities: entities.map((entity) => ({ ...entity, Position: { ...entity.Position, z: 0 } })),
    });
    expect([loaded.options.fog, loaded.world.input.held('turn'), loaded.world.input.held('wave')]).toEqual([
      true,
      true,
      false,
    ]);
  });

  const gains = (entity) => (file) => file.entities.push({ id: 70, ...entity });
  test.each([
    ['repeats the id', (file) => file.entities.push({ id: file.entities[0].id })],
    ['id must be a whole number from 1', gains({ id: 0 })],
    ["save: entity 71: the id is above the game's capacity of 70", gains({ id: 71 })],
    ['entity 70: Follows.leader must be 0 or the id of an entity', gains({ Follows: { leader: 69 } })],
    ['entity 70: Heat.level must be a u8', gains({ Heat: { level: 256 } })],
    ['Heat.steps must be an i32', gains({ Heat: { steps: 0.5 } })],
    ['Heat.value must be within the range of an f32', gains({ Heat: { value: 1e39 } })],
    [`"value" of entity 70's "Heat" must be a number, not null`, gains({ Heat: { value: null } })],
    ['unknown field of Heat "colour"', gains({ Heat: { colour: 1 } })],
    ['unknown component "constructor"', gains({ constructor: {} })],
    ['unknown state entry "lives"', (file) => (file.state.lives = 1)],
    ['held: has input for player 3', (file) => file.held.push(['grow'])],
    ['not all 0', (file) => (file.random = [0, 0, 0, 0])],
    ['tick must be a whole number', (file) => (file.tick = -1)],
    ['this is a save of "other", not of "swarm"', (file) => (file.game = 'other')],
    ['this is a replay, not a save', (file) => (file.kind = 'replay')],
    ['"extra" does not belong in a save', (file) => (file.extra = 1)],
  ])('with impossible contents is refused by name: %s', (message, change) => {
    expect(() => loadSave(swarm, edited(saveText, change))).toThrow(message);
  });

  test.each([
    ['', 'save: the file is empty'],
    ['My save\n{}', 'save line 1, column 1: this is not valid JSON'],
    ['{\n"format": 1,\n"seed": x}', 'save line 3, column 9: this is not valid JSON'],
    ['{\n"held": [1,]}', 'save line 2, column 12: this is not valid JSON'],
    ['['.repeat(70), 'save line 1, column 65: the JSON is nested over 64 deep'],
    ['{\n"format": 1,\n"held": [', 'save line 3, column 10: the JSON ends too early'],
    ['{\n"format": 1,\n"ga', 'the JSON ends too early'],
    ['[]', 'not a tickproof save or replay'],
  ])('%j is refused with its place', (text, message) => {
    expect(() => loadSave(swarm, text)).toThrow(message);
  });
});

describe.each([
  ['save', saveText, (text) => loadSave(swarm, text).hash()],
  [
    'replay',
    formatReplay(run(loadSave(swarm, saveText), { inputs: '5 grow\n3' })),
    (text) => verifyReplay(swarm, parseReplay(text)).simulation.hash(),
  ],
  ['script', SCRIPT, (text) => formatScript(parseScript(text, played))],
])('the %s reader', (kind, sample, read) => {
  const givesValueOrClearError = (text) => {
    try {
      read(text);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(new RegExp(`^${kind}\\P{Cc}{10,400}$`, 'u'));
    }
  };

  test('gives a value or a one-line error for any splice of text', () => {
    const insert = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('"', '\\', '{', ']', ',', '\n', '9', '-', ':', ''),
    );
    holds(
      fc.property(fc.nat(sample.length), fc.oneof(fc.nat(3), fc.nat(sample.length)), insert, (at, cut, text) => {
        givesValueOrClearError(sample.slice(0, at) + text + sample.slice(at + cut));
      }),
      600,
    );
  });

  if (kind === 'script') return;

  test('gives a value or a one-line error for any value in any place', () => {
    const pathsIn = (value, path) =>
      typeof value === 'object' && value
        ? [
            path,
            ...Object.keys(value)
              .slice(0, Array.isArray(value) ? 3 : 20)
              .flatMap((key) => pathsIn(value[key], [...path, key])),
          ]
        : [path];
    const paths = fc.constantFrom(...pathsIn(JSON.parse(sample), []).slice(1));
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.nat(80), fc.constant(undefined));
    const keys = fc.oneof(
      fc.constant(''),
      fc.constant(''),
      fc.string({ unit: 'binary' }),
      fc.constantFrom('__proto__', 'constructor', 'id'),
    );
    holds(
      fc.property(paths, values, keys, (path, value, otherKey) => {
        const change = (document) => {
          const parent = path.slice(0, -1).reduce((at, step) => at[step], document);
          Object.defineProperty(parent, otherKey || path.at(-1), { value, enumerable: true });
        };
        givesValueOrClearError(edited(sample, change));
      }),
      1200,
    );
  });

  test('reads reordered, reformatted JSON with a byte-order mark and CRLF the same', () => {
    const reverseKeys = (_key, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const text = `\ufeff\n${JSON.stringify(JSON.parse(sample), reverseKeys, '\t').replaceAll('\n', '  \r\n')}`;
    expect(read(text)).toBe(read(sample));
  });
});

describe('a very long run', () => {
  const game = { ...swarm, systems: [] };
  const restless = ({ tick }, player) => [['grow'], [], ['cull', 'turn']][(tick + player) % 3];
  const replay = run(createSimulation(game), { bots: [restless, restless], ticks: 25_000 });
  const text = formatReplay(replay);

  test('shares its equal holds, and is read back whole from a replay or a script', () => {
    const [read, script] = [parseReplay(text), parseScript(formatScript(replay.inputs))];
    for (const inputs of [replay.inputs, read.inputs, script]) {
      expect(new Set(inputs.slice(10_000)).size).toBeLessThanOrEqual(4);
      expect(JSON.stringify(inputs)).toBe(JSON.stringify(replay.inputs));
    }
    expect(verifyReplay(game, read).divergence).toBeUndefined();
    expect(formatReplay(parseReplay(JSON.stringify(JSON.parse(text))))).toBe(text);
  });

  const withLine = (index, line) =>
    text
      .split('\n')
      .toSpliced(8 + index, 1, line)
      .join('\n');

  test.each(
    [
      [withLine(20_000, '"1 grow" "1",'), 'replay line 20009, column 10: this is not valid JSON'],
      [withLine(4096, ','), 'replay line 4105, column 1: this is not valid JSON'],
      [withLine(20_000, '7,'), 'inputs[20000] must be a script line'],
      [withLine(20_000, '"9980000",'), 'inputs[20001]: the inputs pass the limit'],
      [withLine(20_000, '"1 fly",'), 'inputs[20000]: unknown action "fly"'],
      [text.slice(0, 300_000), 'the file is cut short'],
    ].map(([broken, message]) => [message, broken]),
  )('is refused at the place of a fault: %s', (message, broken) => {
    expect(() => runReplay(game, parseReplay(broken))).toThrow(message);
  });
});
