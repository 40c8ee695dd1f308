import { describe, expect, test } from 'vitest';
import { expectRefusal, sandbox } from '../support/cli.js';
import { hasScript, inTerminal, probe } from './pseudo-terminal.js';

const WATCH = ['replay', 'run.json', '--watch', '--game', 'game.ts'];

function recorded(game, ticks) {
  const box = sandbox({ 'game.ts': game });
  box.tickproof('run', 'game.ts', '--ticks', String(ticks), '--record', 'run.json');
  return box;
}

test('without a terminal, --watch says what to use instead', () => {
  expectRefusal(recorded(probe(), 1).tickproof(...WATCH), /needs a terminal.*leave out --watch/);
});

describe.skipIf(!hasScript)('replay --watch, in a pseudo-terminal', () => {
  test('plays, pauses, steps and seeks, and verifies on leaving', async () => {
    const terminal = inTerminal(WATCH, recorded(probe(), 10_000));
    await terminal.sees(/at [1-9][\s\S]*Playing.*p pause.*step.*seek.*q quit/);
    const moves = [
      [' 5', 5000],
      ['.', 5001],
      [',,', 4999],
      ['\x1b[C', 5049],
      ['[', 4549],
      ['\x1b[H\x1b[D', 0],
    ];
    for (const [keys, tick] of moves) {
      terminal.type(keys);
      await terminal.sees(new RegExp(`at ${tick} shots[^]*Paused +${tick}/10000`));
    }
    terminal.type('\x1b[Fn+');
    await terminal.sees(/End +10000\/10000 +speed 2x/);
    terminal.type('\t');
    await terminal.sees('ten seconds');
    terminal.type('q');
    expect(await terminal.ends()).toBe(0);
    expect(terminal.text()).toContain('Verified');
  });

  test('stops before a tick that throws, names the error, and can still be wound', async () => {
    const terminal = inTerminal(WATCH, recorded(probe('', "if (tick === 5) throw new Error('boom');"), 9));
    await terminal.sees(/at 4 shots[\s\S]*Next tick throws: probe, tick 5, system act: boom/);
    terminal.type('n],');
    await terminal.sees('at 3 shots');
    terminal.type('q');
    expect(await terminal.ends()).toBe(1);
  });

  test('says when changed rules have left the recording', async () => {
    const box = recorded(probe(), 5);
    box.write('game.ts', probe('', 'state.x += 1;'));
    const terminal = inTerminal(WATCH, box);
    await terminal.sees(/End +5\/5 +DIVERGED/);
    terminal.type('q');
    expect(await terminal.ends()).toBe(1);
  });
});
