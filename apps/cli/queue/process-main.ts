// A child process of `tickproof worker`.
import { KINDS, type KindName } from '../tasks/kinds.js';
import { LocalRunner } from '../tasks/local-runner.js';
import { outcomeOf } from '../tasks/outcome.js';
import { onInterrupt } from '../threads/watchdog.js';
import { decode, encode, type JobData } from './messages.js';
import type { FromProcess, ToProcess } from './task-process.js';

let runner: LocalRunner;
let orders = { stop: new AbortController(), finish: new AbortController() };

const send = (message: FromProcess): void => void process.send?.(message, () => {});

async function serve<Name extends KindName>({ id, kind, task, isWatched }: JobData & { kind: Name }): Promise<void> {
  orders = { stop: new AbortController(), finish: new AbortController() };
  const { stop, finish } = orders;
  const tell = (progress: readonly number[]): void => send({ reply: encode({ id, progress }), isLast: false });
  const watch = { finish: finish.signal, onProgress: isWatched ? tell : undefined };
  const outcome = await outcomeOf(() =>
    runner.run<Name>(kind, decode(KINDS[kind as Name].task, task, 'a task from the queue'), stop.signal, watch),
  );
  send({ reply: stop.signal.aborted ? undefined : encode({ id, ...outcome }), isLast: true });
}

process.on('message', (message: ToProcess) => {
  if ('source' in message) runner = new LocalRunner(message.source, 1);
  else if ('job' in message) void serve(message.job);
  else orders[message.order].abort();
});

send({ reply: undefined, isLast: false });

// Ctrl-C reaches this process too, but it is for the worker to act on.
onInterrupt(() => {});
// The worker has been killed. An exit would wait for a thread that is stuck in native code.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
