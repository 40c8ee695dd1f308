import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { CLI, ROOT } from '../support/cli.js';

export const WALKER = join(ROOT, 'test/browser/walker.ts');

/** Starts `tickproof serve` on a free port by default, and gives the address that it prints. */
export function serve(args: string[] = [], cwd = ROOT, port = '0') {
  const child = spawn(process.execPath, [CLI, 'serve', ...args, '--port', port], { cwd });
  const exited = new Promise<void>((done) => child.once('exit', () => done()));
  const stop = () => {
    child.kill();
    return exited;
  };
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  return new Promise<{ url: string; stop: () => Promise<void> }>((resolve, reject) => {
    child.stdout.once('data', (text) => resolve({ url: String(text).trim(), stop }));
    child.once('exit', () => reject(new Error(`serve ended: ${errors}`)));
  });
}
