import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { CLI, ROOT } from '../support/cli.js';

export const WALKER = join(ROOT, 'test/browser/walker.ts');

/** Starts `tickproof serve` on a free port, and gives the address that it prints. */
export function serve(args: string[] = [], cwd = ROOT) {
  const child = spawn(process.execPath, [CLI, 'serve', ...args, '--port', '0'], { cwd });
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  return new Promise<{ url: string; stop: () => void }>((resolve, reject) => {
    child.stdout.once('data', (text) => resolve({ url: String(text).trim(), stop: () => void child.kill() }));
    child.once('exit', () => reject(new Error(`serve ended: ${errors}`)));
  });
}
