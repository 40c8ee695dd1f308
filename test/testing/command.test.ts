import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectRefusal, ROOT, sandbox } from '../support/cli.js';

const BROKEN = readFileSync(join(ROOT, 'docs/examples/coin-race.ts'), 'utf8');
const FIXED = BROKEN.replace('despawn(coin);', 'despawn(coin);\nbreak;');

describe('tickproof check', () => {
  it('prints a failure with its last frame, and its replay verifies and passes after the fix', () => {
    const { tickproof, write } = sandbox({ 'coin-race.ts': BROKEN });
    const { status, stdout } = tickproof('check', 'coin-race.ts', '--out', 'double-coin.json');
    expect(status).toBe(1);
    // The runners start 15 apart and meet at 2 a tick.
    expect(stdout).toMatch(/^coin-race failed "no coin is made or lost" at tick 8\n/);
    expect(stdout).toMatch(/\nLast frame:\n +tick 8 .*\n.*R/);
    expect(stdout).toContain('tickproof replay double-coin.json --watch --game coin-race.ts\n');
    expect(tickproof('replay', 'double-coin.json', '--game', 'coin-race.ts').status).toBe(0);
    write('coin-race.ts', FIXED);
    expect(tickproof('check', 'coin-race.ts', '--replay', 'double-coin.json')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^coin-race passed/),
    });
  });

  it("shrinks a person's recording, and keeps the result in .tickproof/", () => {
    const source = BROKEN.replace('random.int(5, 10)', 'random.int(7, 7)');
    const { tickproof, read } = sandbox({
      'game.ts': source,
      'moves.txt': '30\n3 right\n9 left\n1 2:left\n20 right 2:left',
    });
    tickproof('run', 'game.ts', '--seed', 'mine', '--inputs', 'moves.txt', '--record', 'mine.json');
    const { status, stdout } = tickproof('check', 'game.ts', '--replay', 'mine.json', '--json');
    const { failure } = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(failure).toMatchObject({ foundAtTick: 50, tick: 8, system: 'collectCoins', replay: { seed: 'mine' } });
    expect(failure.file).toMatch(/^\.tickproof.coin-race-\w{8}\.json$/);
    expect(JSON.parse(read(failure.file))).toEqual(failure.replay);
  });

  it('prints a passing report as JSON, and writes nothing', () => {
    const { tickproof, path } = sandbox();
    const flags = ['--runs', '6', '--ticks', '50', '--set', 'phase=1', '--no-bot', '--seed', 'x', '--out', 'bug.json'];
    const { status, stdout } = tickproof('check', 'pepita', ...flags, '--json');
    expect(JSON.parse(stdout)).toMatchObject({ game: 'pepita', seed: 'x', failure: null, runs: 6, longestRun: 50 });
    expect([status, existsSync(path('bug.json')), existsSync(path('.tickproof'))]).toEqual([0, false, false]);
  });

  it('fails for a sometimes that --require names, and under --strict for a warning', () => {
    const { tickproof } = sandbox({ 'game.ts': FIXED.replace('random.int(5, 10)', '$&, y: 0 / 0') });
    const verdictOf = (...flags) => tickproof('check', 'game.ts', '--runs', '1', '--ticks', '2', ...flags);
    expect(verdictOf('--require', 'a runner has ten coins')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /failed "a runner has ten coins".*not a number: at tick 1, mintCoin stored NaN in Position.y/s,
      ),
    });
    expect(verdictOf('--strict')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('failed "not a number" at tick 1'),
    });
  });

  it('ends a search after --seconds', () => {
    const { status, stdout } = sandbox({ 'game.ts': FIXED }).tickproof('check', 'game.ts', '--seconds', '0.2');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^coin-race passed/)]);
  });

  it('catches a function that the module took from Math, and gives the line of the call', () => {
    const source = `const { cos } = Math;\n${FIXED.replace('state.minted += 1;', 'state.minted += cos(0);')}`;
    const line = source.split('\n').findIndex((text) => text.includes('cos(0)')) + 1;
    const { stdout } = sandbox({ 'game.ts': source }).tickproof('check', 'game.ts');
    expect(stdout).toMatch(new RegExp(`mintCoin called Math.cos.*game.ts:${line}\\)`));
  });

  it("keeps a game's text from steering the terminal", () => {
    const source = FIXED.replace('state.minted += 1;', "throw new Error('\\u001b[2Jgone');");
    const { stdout } = sandbox({ 'game.ts': source }).tickproof('check', 'game.ts');
    expect(stdout).toContain('mintCoin threw: \\u001b[2Jgone');
  });

  it('does not write over the replay that it checks', () => {
    const { tickproof } = sandbox();
    tickproof('run', 'pepita', '--ticks', '1', '--record', 'run.json');
    expectRefusal(tickproof('check', 'pepita', '--replay', 'run.json', '--out', 'run.json'), 'would replace it');
  });

  it.each([
    [['--seconds', '0'], /number above 0/],
    [['--bot', 'ace'], /unknown bot "ace"/],
    [['--replay', 'bad.json'], /bad\.json/],
    [['--out', 'nowhere/bug.json'], /cannot write/],
  ])('refuses %j before it plays', (flags, message) => {
    expectRefusal(sandbox({ 'bad.json': '{' }).tickproof('check', 'pepita', ...flags), message);
  });
});
