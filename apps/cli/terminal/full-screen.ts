import { constants } from 'node:os';
import { attach, InputError, type KeyBinding } from 'tickproof';
import {
  createTerminalKeyboard,
  createTerminalRenderer,
  type TerminalKeyboard,
  terminalClock,
} from 'tickproof/terminal';
import { Session, type SessionSettings } from '../../../core/play/internal.js';
import { holdConsole } from './held-console.js';
import { SPEEDS } from './speed.js';

/** What a command may do while it has the terminal. */
export interface FullScreen {
  readonly session: Session;
  readonly keyboard: TerminalKeyboard;
  quit(): void;
}

/** What a command makes of the terminal. */
export interface Screen {
  footer(columns: number): string;
  panel(columns: number, rows: number): readonly string[] | undefined;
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
export async function runFullScreen(
  run: Pick<SessionSettings, 'simulation' | 'timeline' | 'isReplay'>,
  bindings: readonly KeyBinding[],
  createScreen: (terminal: FullScreen) => Screen,
): Promise<Session> {
  let screen: Screen;
  let settle: { resolve(): void; reject(error: unknown): void };
  const ended = new Promise<void>((resolve, reject) => {
    settle = { resolve, reject };
  });
  let hasEnded = false;
  const quit = (): void => {
    hasEnded = true;
    session.close();
    settle.resolve();
  };
  const fail = (error: unknown): void => {
    hasEnded = true;
    session.close();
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
    session.settle();
    renderer.redraw();
  };
  let resumesWhenLarger = false;
  let lastStatus = '';
  const onFrame = (): void => {
    if (renderer.isTooSmall && !session.isPaused) {
      session.pause();
      // A person needs to get their hands back to the keys first.
      resumesWhenLarger = bindings.length === 0;
    } else if (!renderer.isTooSmall && resumesWhenLarger) {
      resumesWhenLarger = false;
      session.play();
    }
    // The footer and panel also change with no tick, as when the terminal turns out to report releases.
    const status = `${session.isPaused} ${keyboard.reportsReleases}`;
    if (status !== lastStatus) renderer.redraw();
    lastStatus = status;
  };

  const renderer = createTerminalRenderer({
    footer: (columns) => screen.footer(columns),
    panel: (columns, rows) => screen.panel(columns, rows),
  });
  const keyboard = createTerminalKeyboard(bindings, { onKey, onInterrupt: () => onSignal('SIGINT') });
  const session = new Session({ ...run, clock: terminalClock, speeds: SPEEDS, onFrame, onError: fail });
  // These stay to the end: a closed window fails each later write, and may send its signal twice.
  for (const signal of SIGNALS) process.on(signal, onSignal);
  process.stdout.removeAllListeners('error');
  for (const stream of [process.stdin, process.stdout, process.stderr]) stream.on('error', () => onSignal('SIGHUP'));
  process.stdin.on('end', () => onSignal('SIGHUP'));
  process.on('uncaughtException', fail);
  const releaseConsole = holdConsole();
  let detach: (() => void) | undefined;
  try {
    screen = createScreen({ session, keyboard, quit });
    detach = attach(run.simulation, renderer);
    await ended;
    return session;
  } finally {
    process.off('uncaughtException', fail);
    session.close();
    keyboard.close();
    detach?.();
    releaseConsole();
  }
}
