import { runInNewContext } from 'node:vm';
import { InputError } from 'tickproof';
import { originIn } from './origin.js';

/** Node's globals that a browser has too, beyond those of the language. */
const SHARED_GLOBALS = `AbortController atob Blob btoa clearInterval clearTimeout console crypto Event EventTarget fetch
  performance queueMicrotask setInterval setTimeout structuredClone TextDecoder TextEncoder URL URLSearchParams`.split(
  /\s+/,
);

/** Past the start, an error is the game's own affair unless it comes from a missing global. */
const programFor = (games: string): string => `import { createSimulation, run, sceneOf } from 'tickproof';
const [game] = ${games};
const simulation = createSimulation(game);
sceneOf(simulation);
try {
  run(simulation, { ticks: 60 });
} catch (error) {
  if (error.cause instanceof ReferenceError) throw error;
}`;

/** Refuses a game that does not start once it is bundled for a browser and has nothing of Node's, such as `process`. */
export async function tryWithoutNode(
  path: string,
  games: string,
  bundle: (contents: string) => Promise<string>,
): Promise<void> {
  const script = await bundle(programFor(games));
  const globals = Object.fromEntries(SHARED_GLOBALS.map((name) => [name, Reflect.get(globalThis, name)]));
  try {
    await runInNewContext(script, globals, 'trial');
  } catch (cause) {
    // It comes from another realm, so it is no instance of this one's Error.
    const { message = cause, stack, cause: inner } = Object(cause);
    const origin = originIn(script, String(inner?.stack ?? stack).match(/(?<=trial:)\d+:\d+/g) ?? []);
    const reason = `this game would not start in a browser: ${message}${origin ? ` (${origin})` : ''}`;
    throw new InputError(reason, { source: path }, { cause });
  }
}
