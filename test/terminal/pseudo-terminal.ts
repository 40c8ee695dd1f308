import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readlinkSync } from 'node:fs';
import { expect, onTestFinished, vi } from 'vitest';
import { shellWord } from '../../apps/cli/output.js';
import { CLI, sandbox } from '../support/cli.js';
import { AS_IT_WAS, emulator } from './emulator.js';

export const hasScript = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');
if (!hasScript) console.warn('Skipping the tests in a pseudo-terminal: they need the script command of util-linux.');

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** A game whose HUD tells what it was given. `parts` is source text that adds to it. */
export const probe = (parts = '', system = '') => `
import { defineGame, defineSchema } from 'tickproof';
const schema = defineSchema({ actions: ['left', 'right', 'fire'], components: {}, state: { x: 0, shots: 0, second: 0 } });
export default defineGame({
  name: 'probe', schema, ticksPerSecond: 50, setup() {},
  systems: [function act({ input, state, tick }) {
    if (input.held('right')) state.x += 1;
    if (input.pressed('fire')) state.shots += 1;
    ${system}
  }],
  view: ({ tick, state }) => ({ width: 8, height: 8, background: '#f00', shapes: [], hud: [\`at \${tick} shots \${state.shots} second \${state.second}.\`] }),
  ${parts}
});`;

/** Node in a real pseudo-terminal, with an emulator for its screen. By default it runs the command. */
export function inTerminal(args, box = sandbox(), { program = CLI, env = {} } = {}) {
  const screen = emulator();
  const command = [process.execPath, program, ...args].map(shellWord).join(' ');
  const shell = [
    'stty cols 80 rows 24; stty -g > before',
    `sh -c 'echo $$ > pid; exec "$@"' sh ${command}`,
    'status=$?; stty -g > after; exit $status',
  ].join('; ');
  const child = spawn('script', ['-qec', shell, '/dev/null'], {
    cwd: box.folder,
    env: { PATH: process.env.PATH, SHELL: '/bin/sh', TERM: 'xterm-256color', COLORTERM: 'truecolor', ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdout.on('data', (data) => screen.terminal.write(data));
  const closed = once(child, 'close');
  const pid = () => Number(box.read('pid'));
  return {
    ...box,
    ...screen,
    type: (keys) => child.stdin.write(keys),
    sees: (text) => eventually(() => expect(screen.text()).toMatch(text)),
    signal: (name) => process.kill(pid(), name),
    resize: (columns, rows) => {
      screen.terminal.resize(columns, rows);
      spawnSync('stty', ['-F', readlinkSync(`/proc/${pid()}/fd/0`), 'cols', columns, 'rows', rows]);
    },
    /** Takes the terminal away, as closing its window does. */
    closeWindow: async (awaited) => {
      child.kill('SIGKILL');
      await eventually(() => expect(existsSync(box.path(awaited))).toBe(true));
    },
    /** Waits for the end, checks that the terminal is as it was, and gives the exit status. */
    ends: async () => {
      const [status] = await closed;
      await screen.settled();
      expect(screen.modes()).toEqual(AS_IT_WAS);
      expect(box.read('after')).toBe(box.read('before'));
      return status;
    },
  };
}
