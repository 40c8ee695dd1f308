// Not signal-exit: it reads `process` as it loads, and this entry also loads in browsers. It would also end a program
// that had added its own listener with `once`.
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Shared, because only one listener can tell whether anything else handles a signal. */
const cleanups = new Set<() => void>();

function cleanUp(): void {
  for (const cleanup of [...cleanups].reverse()) cleanup();
}

function onSignal(signal: NodeJS.Signals): void {
  // A program with a listener of its own decides for itself whether to end.
  if (process.listenerCount(signal) > 1) return;
  cleanUp();
  process.kill(process.pid, signal);
}

function listen(method: 'prependListener' | 'off'): void {
  const emitter: NodeJS.EventEmitter = process;
  emitter[method]('exit', cleanUp);
  for (const signal of SIGNALS) emitter[method](signal, onSignal);
}

/** Returns a function that does the work once. If nothing calls it, the end of the process does, also by a signal. */
export function byProcessEnd(work: () => void): () => void {
  const cleanup = (): void => {
    if (!cleanups.delete(cleanup)) return;
    if (cleanups.size === 0) listen('off');
    work();
  };
  if (cleanups.size === 0) listen('prependListener');
  cleanups.add(cleanup);
  return cleanup;
}
