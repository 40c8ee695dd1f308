// The command on the longest replay that there can be, and on files just past the limits.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const LIMIT_TICKS = 10_000_000;

const GAME = `import { defineGame, defineSchema } from 'tickproof';
export default defineGame({
  name: 'restless', schema: defineSchema({ actions: ['left', 'right', 'fire'], state: { x: 0 } }), ticksPerSecond: 60,
  setup() {}, systems: [({ state, input }) => { state.x += input.held('left') ? 1 : 2; }],
  bots: { restless: ({ tick }) => [['left', 'fire'], ['right'], ['right', 'fire']][tick % 3] },
});`;
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

export function measureLimits(isQuick: boolean): Record<string, { seconds: number; megabytes: number }> {
  const folder = mkdtempSync(join(tmpdir(), 'tickproof-bench-'));
  const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);
  const measure = (command: string, expectedStatus: number): { seconds: number; megabytes: number } => {
    const start = performance.now();
    const flags = ['--max-old-space-size=1024', '--import', REPORT_PEAK, resolve('dist/cli.js')];
    const { status, stderr } = spawnSync(process.execPath, [...flags, ...command.split(' ')], {
      cwd: folder,
      encoding: 'utf8',
    });
    if (status !== expectedStatus) throw new Error(`${command} ended with ${status}: ${stderr}`);
    return {
      seconds: (performance.now() - start) / 1000,
      megabytes: (Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024) / 1e6,
    };
  };
  try {
    write('game.js', GAME);
    const record = measure(
      `run game.js --bot restless --ticks ${isQuick ? 100_000 : LIMIT_TICKS} --record run.json`,
      0,
    );
    const replay = readFileSync(join(folder, 'run.json'), 'utf8');
    write('long.json', replay.replace('"inputs": [', `"inputs": ["${isQuick ? LIMIT_TICKS : 1}",`));
    write('long.txt', '1 left\n1 right\n'.repeat(LIMIT_TICKS / 2 + 1));
    write('deep.json', '['.repeat(20_000_000));
    return {
      'record ten million changing ticks': record,
      'verify them': measure('replay run.json --game game.js', 0),
      'diff them': measure('diff run.json run.json --game game.js', 0),
      'refuse a replay one tick longer': measure('replay long.json --game game.js', 2),
      'refuse a script two ticks longer': measure('run game.js --inputs long.txt', 2),
      'refuse JSON twenty million deep': measure('replay deep.json', 2),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
