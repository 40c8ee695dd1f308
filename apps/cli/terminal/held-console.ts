import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { warn } from '../output.js';

const MOST_LINES = 200;

/** Keeps what a game logs off the picture. Returns the way to bring the console back and print the last lines. */
export function holdConsole(): () => void {
  const real = globalThis.console;
  let lines: string[] = [];
  let count = 0;
  const store = new Writable({
    write: (chunk, _encoding, done) => {
      const added = String(chunk).replace(/\n$/, '').split('\n');
      count += added.length;
      lines = [...lines, ...added].slice(-MOST_LINES);
      done();
    },
  });
  globalThis.console = new Console(store);
  return () => {
    globalThis.console = real;
    if (count > lines.length) warn(`The last ${lines.length} of the ${count} lines that the game logged:`);
    for (const line of lines) warn(line);
  };
}
