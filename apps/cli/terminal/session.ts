import { constants } from 'node:os';
import {
  attach,
  type Controller,
  createLoop,
  InputError,
  type KeyBinding,
  type Loop,
  type Simulation,
  type Timeline,
} from 'tickproof';
import {
  createTerminalKeyboard,
  createTerminalRenderer,
  type TerminalKeyboard,
  terminalClock,
} from 'tickproof/terminal';
import { holdConsole } from './held-console.js';

/** What a command may do while it has the terminal. */
export interface Session {
  readonly loop: Loop;
  readonly keyboard: TerminalKeyboard;
  quit(): void;
}

/** What a command makes of the terminal. */
export interface Screen {
  readonly controllers: readonly Controller[];
  footer(columns: number): string;
  panel(rows: number): readonly string[] | undefined;
  onKey(key: string, isBound: boolean): void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

export function requireTerminal(command: string, instead: string): void {
  if (process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb') return;
  throw new InputError(`${command} needs a terminal for its input and output; ${instead}`);
}

/**
 * Runs a timeline on the whole terminal until a quit, a signal or an error, and settles with the terminal as it was.
 * A signal sets the exit status that a shell would report, and leaves the caller time to write its files.
 */
export async function runSession(
  simulation: Simulation,
  timeline: Timeline,
  bindings: readonly KeyBinding[],
  createScreen: (session: Session) => Screen,
): Promise<void> {
  let screen: Screen;
  let settle: { resolve(): void; reject(error: unknown): void };
  const ended = new Promise<void>((resolve, reject) => {
    settle = { resolve, reject };
  });
  let hasEnded = false;
  const quit = (): void => {
    hasEnded = true;
    loop.stop();
    settle.resolve();
  };
  const fail = (error: unknown): void => {
    hasEnded = true;
    loop.stop();
    settle.reject(error);
  };
  const onSignal = (signal: (typeof SIGNALS)[number]): void => {
    process.exitCode ??= 128 + constants.signals[signal];
    quit();
  };
  const onKey = (key: string, isBound: boolean): void => {
    // Keys come in bursts, and those after the last one that counts must not step the game.
    if (hasEnded) return;
    if (key === 'escape' || (renderer.isTooSmall && key === 'q' && !isBound)) quit();
    else if (!renderer.isTooSmall) screen.onKey(key, isBound);
    renderer.redraw();
  };
  let resumesWhenLarger = false;
  let lastStatus = '';
  const onFrame = (): void => {
    if (renderer.isTooSmall && !loop.paused) {
      loop.paused = true;
      // A person needs to get their hands back to the keys first.
      resumesWhenLarger = bindings.length === 0;
    } else if (!renderer.isTooSmall && resumesWhenLarger) loop.paused = resumesWhenLarger = false;
    // The footer and panel also change with no tick, as when the terminal turns out to report releases.
    const status = `${loop.paused} ${keyboard.reportsReleases}`;
    if (status !== lastStatus) renderer.redraw();
    lastStatus = status;
  };

  const renderer = createTerminalRenderer({
    footer: (columns) => screen.footer(columns),
    panel: (_columns, rows) => screen.panel(rows),
  });
  const keyboard = createTerminalKeyboard(bindings, { onKey, onInterrupt: () => onSignal('SIGINT') });
  const loop = createLoop(simulation, { clock: terminalClock, timeline, onFrame, onError: fail });
  // These stay to the end: a closed window fails each later write, and may send its signal twice.
  for (const signal of SIGNALS) process.on(signal, onSignal);
  process.stdout.removeAllListeners('error');
  for (const stream of [process.stdin, process.stdout, process.stderr]) stream.on('error', () => onSignal('SIGHUP'));
  process.stdin.on('end', () => onSignal('SIGHUP'));
  process.on('uncaughtException', fail);
  const releaseConsole = holdConsole();
  let detach: (() => void) | undefined;
  try {
    screen = createScreen({ loop, keyboard, quit });
    loop.controllers = screen.controllers;
    detach = attach(simulation, renderer);
    await ended;
  } finally {
    process.off('uncaughtException', fail);
    loop.stop();
    keyboard.close();
    detach?.();
    releaseConsole();
  }
}
