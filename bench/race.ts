import { type ChildProcess, fork } from 'node:child_process';
import type { Entry } from './contestant.js';

/** How long a race takes. */
export interface Pace {
  /** Fresh processes per contestant, since the compiler does not decide alike in each. */
  readonly heats: number;
  readonly rounds: number;
  readonly roundMs: number;
}

const WARM_UP_ROUNDS = 4;

function answerOf(child: ChildProcess, name: string): Promise<number> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`${name} stopped without an answer`));
    child.once('exit', fail).once('message', (value) => {
      child.off('exit', fail);
      resolve(value as number);
    });
  });
}

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The contestants take turns, one running at a time. Gives each one's median nanoseconds per step. */
export async function race(entries: Readonly<Record<string, Entry>>, pace: Pace): Promise<Record<string, number>> {
  const times: Record<string, number[]> = Object.fromEntries(Object.keys(entries).map((name) => [name, []]));
  for (let heat = 0; heat < pace.heats; heat++) {
    const children = Object.entries(entries).map(([name, entry]) => {
      const env = { ...process.env, NODE_ENV: 'production' };
      return { name, entry, child: fork(new URL('contestant.js', import.meta.url), [JSON.stringify(entry)], { env }) };
    });
    try {
      const checksums = await Promise.all(children.map(({ name, child }) => answerOf(child, name)));
      const workOf = ({ entry }: { entry: Entry }): string => JSON.stringify({ ...entry, library: '' });
      for (const [index, one] of children.entries()) {
        const first = children.findIndex((other) => workOf(other) === workOf(one));
        if (checksums[index] === checksums[first]) continue;
        throw new Error(`${one.name} computed ${checksums[index]}, and ${children[first].name} ${checksums[first]}`);
      }
      for (let round = -WARM_UP_ROUNDS; round < pace.rounds; round++) {
        for (const { name, child } of children) {
          child.send(pace.roundMs);
          const nanoseconds = await answerOf(child, name);
          if (round >= 0) times[name].push(nanoseconds);
        }
      }
    } finally {
      for (const { child } of children) child.kill();
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}
