import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectRefusal, ROOT, sandbox } from '../support/cli.js';
import { eventually, hasScript, inTerminal, probe } from './pseudo-terminal.js';

const play = (game, flags = [], files = {}) =>
  inTerminal(['play', 'game.ts', ...flags], sandbox({ 'game.ts': game, ...files }));
const inputsOf = (terminal, name) => JSON.parse(terminal.read(name)).inputs.join('\n');

test('without a terminal, play says what to use instead', () => {
  expectRefusal(sandbox().tickproof('play', 'pepita'), /play needs a terminal.*tickproof run.*tickproof serve/);
});

describe.skipIf(!hasScript)('play, in a pseudo-terminal', () => {
  test('shows the keys and waits, then plays, pauses, steps, and records every tap', async () => {
    const terminal = play(probe(), ['--record', 'run.json', '--save', 'save.json']);
    await terminal.sees(/at 0 shots 0[\s\S]*right \*[\s\S]*no key releases[\s\S]*starts/);
    terminal.type('nnn');
    await terminal.sees(/at 3 shots[\s\S]*Paused at tick 3/);
    terminal.type('p   \x1b[C');
    await terminal.sees(/shots 3[\s\S]*← left {2}→ right {2}space fire {2}↑ stop.*q quit/);
    terminal.type('q');
    expect(await terminal.ends()).toBe(0);
    expect(inputsOf(terminal, 'run.json').match(/^1 .*fire/gm)).toHaveLength(3);
    const replayed = terminal.tickproof('replay', 'run.json', '--game', 'game.ts');
    expect([replayed.status, replayed.stdout.trim()]).toEqual([0, terminal.text().trim()]);
    expect(JSON.parse(terminal.read('save.json')).state.shots).toBe(3);
  });

  test('a bot and a script give the hash that run gives, and --ticks ends the command', async () => {
    const flags = ['--bot', 'random', '--inputs', 'moves.txt', '--seed', '7', '--ticks', '23', '--json'];
    const terminal = play(probe(), flags, { 'moves.txt': '9 right' });
    expect(await terminal.ends()).toBe(0);
    expect(terminal.lines().join('')).toBe(terminal.tickproof('run', 'game.ts', ...flags).stdout.trim());
  });

  test('the help states the goal, and each step takes the key pressed before it', async () => {
    const terminal = play(probe("title: 'The Probe', description: 'Fire at will.',"));
    await terminal.sees(/The Probe.*\n.*Fire at will\./);
    terminal.type('n n n n');
    await terminal.sees(/at 6 shots 3[\s\S]*Paused/);
    terminal.type('q');
    expect(await terminal.ends()).toBe(0);
  });

  test('keys that arrive together do not step past --ticks', async () => {
    const terminal = play(probe(), ['--ticks', '2']);
    await terminal.sees('starts');
    terminal.type('nnnn');
    expect(await terminal.ends()).toBe(0);
    expect(terminal.text()).toMatch(/tick +2\n/);
  });

  test('a person takes over at the end of a script, and may play again after the outcome', async () => {
    const game = probe("outcome: ({ state }) => (state.shots > 1 ? 'won' : undefined),");
    const terminal = play(game, ['--inputs', 'moves.txt'], { 'moves.txt': '1 fire\n4' });
    await terminal.sees(/at 5 shots 1[\s\S]*starts/);
    terminal.type(' ');
    await terminal.sees('Game over: won at tick 6');
    terminal.type('r');
    await terminal.sees(/at 5 shots 1[\s\S]*starts/);
    terminal.type('\x1b');
    expect(await terminal.ends()).toBe(0);
  });

  test('quitting after a restart that was not played keeps the attempt before it', async () => {
    const game = probe("outcome: ({ state }) => (state.shots > 0 ? 'won' : undefined),");
    const terminal = play(game, ['--record', 'run.json']);
    await terminal.sees('starts');
    terminal.type(' ');
    await terminal.sees('Game over');
    terminal.type('r');
    await terminal.sees('at 0 shots 0');
    terminal.type('q');
    await terminal.ends();
    expect([inputsOf(terminal, 'run.json'), terminal.text()]).toEqual([
      '1 fire',
      expect.stringMatching(/outcome +won/),
    ]);
  });

  test("a game's keys win over the command's, and a lone person may use the first player's", async () => {
    const keys =
      "[{ action: 'fire', keys: ['q'], mode: 'tap' }, { action: 'fire', keys: ['p'], mode: 'tap', player: 1 }]";
    const game = probe(`players: 2, keys: ${keys},`, "if (input.pressed('fire', 1)) state.second += 1;");
    const terminal = play(game, ['--bot', 'idle']);
    await terminal.sees(/Player 2[\s\S]*q\/p +fire/);
    terminal.type('qp');
    await terminal.sees(/shots 0 second 2[\s\S]*tab keys {2}esc quit/);
    terminal.type('\t');
    await terminal.sees('Tab goes on');
    terminal.type('q');
    expect(await terminal.ends()).toBe(0);
  });

  test('all sixteen keys of two players fit 80 columns, in the help and under the game', async () => {
    const bindings = [...'aszxdcfvklijumhb'].map((key, i) => ({
      action: i % 2 ? 'right' : 'fire',
      keys: [key],
      mode: 'tap',
      player: i >> 3,
    }));
    const terminal = play(probe(`players: 2, keys: ${JSON.stringify(bindings)},`));
    await terminal.sees('starts');
    for (const { keys, action } of bindings)
      expect(terminal.text().replace(/ +/g, ' ')).toContain(`${keys[0]} ${action}`);
    terminal.type('\r');
    await terminal.sees(/P1 .*P2 .*quit/);
    expect(terminal.lines()[23].split(' ')).toEqual(expect.arrayContaining(bindings.map(({ keys }) => keys[0])));
    terminal.type('\x1b');
    expect(await terminal.ends()).toBe(0);
  });

  test('where releases are reported, the keys shown say hold, and the protocol is left before the screen', async () => {
    const terminal = play(probe());
    const calls = [];
    const { parser, buffer } = terminal.terminal;
    parser.registerCsiHandler({ prefix: '?', final: 'u' }, () => terminal.type('\x1b[?0u'));
    for (const prefix of '><')
      parser.registerCsiHandler({ prefix, final: 'u' }, () => calls.push(prefix + buffer.active.type) > 0);
    await terminal.sees('right *');
    terminal.type('\x1b[13;1:3u');
    await terminal.sees('right (hold)');
    await eventually(() => expect(calls).not.toEqual([]));
    expect(terminal.text()).not.toContain('stop');
    terminal.type('\x1b[99;5u');
    expect(await terminal.ends()).toBe(130);
    expect(calls.slice(0, 2)).toEqual(['>alternate', '<alternate']);
  });

  test.each([
    ['Ctrl-C', 130],
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])('%s restores the terminal and still writes the recording', async (how, status) => {
    const terminal = play(probe(), ['--record', 'run.json']);
    await terminal.sees('starts');
    terminal.type(' ');
    await terminal.sees('shots 1');
    if (how === 'Ctrl-C') terminal.type('\x03');
    else terminal.signal(how);
    expect(await terminal.ends()).toBe(status);
    expect(inputsOf(terminal, 'run.json')).toMatch(/^1 fire/);
  });

  test('closing the window still writes the recording', async () => {
    const terminal = play(probe(), ['--bot', 'idle', '--record', 'run.json']);
    await terminal.sees(/at [1-9]/);
    await terminal.closeWindow('run.json');
    expect(inputsOf(terminal, 'run.json')).toMatch(/^\d+$/);
  });

  test('an error restores the terminal, saves the recording under a new name, and stays text, as do logs', async () => {
    const game = probe('', "console.log('log', tick); if (tick === 3) throw new Error('boom \\x1b[?25l');");
    const terminal = play(game, ['--bot', 'idle'], { 'tickproof-error.json': 'older' });
    expect(await terminal.ends()).toBe(1);
    expect(terminal.text()).toMatch(
      /^log 1\nlog 2\nlog 3\n.*recorded in tickproof-error-2.json\n.*tick 3, system act: boom \\u001b/,
    );
    expect(terminal.read('tickproof-error.json')).toBe('older');
    expect(terminal.tickproof('replay', 'tickproof-error-2.json', '--game', 'game.ts').stderr).toMatch(
      /As recorded.*boom/,
    );
  });

  test('an error in the view is handled as one in a system', async () => {
    const view =
      "view: ({ tick }) => ({ width: 1, height: 1, background: tick < 2 ? '#000' : 'mauve', shapes: [], hud: [] }),";
    const terminal = play(probe(view), ['--bot', 'idle', '--record', 'run.json']);
    expect(await terminal.ends()).toBe(1);
    expect(terminal.text()).toMatch(/recorded in run.json\n.*"mauve"/);
  });

  test('a window too small says so and pauses; a larger one gets a larger picture', async () => {
    const terminal = play(probe());
    await terminal.sees('starts');
    terminal.type('\r');
    await terminal.sees(/at [1-9]/);
    terminal.resize(39, 10);
    await terminal.sees('Window too small: 39x10');
    terminal.resize(100, 34);
    await terminal.sees('Paused at tick');
    await eventually(() => expect(terminal.pixelsOf(0xff0000)).toHaveLength(64 * 64));
    terminal.type('q');
    expect(await terminal.ends()).toBe(0);
  });

  test.each([
    ['SIGTERM', 143],
    ['Ctrl-C', 130],
    ['a throw', 1],
  ])("a user's own program gets the terminal back after %s", async (how, status) => {
    const program = `
      import { createTerminalKeyboard, createTerminalRenderer } from ${JSON.stringify(join(ROOT, 'dist/terminal.js'))};
      createTerminalKeyboard([], { onKey() { throw new Error('boom'); } });
      createTerminalRenderer().draw({ width: 1, height: 1, background: '#000', shapes: [], hud: ['ready'] });`;
    const terminal = inTerminal([], sandbox({ 'own.mjs': program }), { program: 'own.mjs' });
    await terminal.sees('ready');
    if (how === 'SIGTERM') terminal.signal(how);
    else terminal.type(how === 'Ctrl-C' ? '\x03' : 'x');
    expect(await terminal.ends()).toBe(status);
    expect(terminal.text().includes('Error: boom')).toBe(how === 'a throw');
  });
});
