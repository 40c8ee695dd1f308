import { type Controller, createKeyController, type KeyBinding } from 'tickproof';
import { type KeyEvent, type Keystroke, parseKeys, splitUnfinished } from './key-parser.js';
import { byProcessEnd } from './process-end.js';
import type { TerminalInput, TerminalOutput } from './streams.js';

/** Where a terminal keyboard listens, and whom it tells. */
export interface TerminalKeyboardSettings {
  /** `process.stdin` by default. */
  readonly input?: TerminalInput;
  /** Where the terminal is asked about key releases: `process.stdout` by default. */
  readonly output?: TerminalOutput;
  /** Hears each key that goes down or repeats, and whether a binding took it. */
  readonly onKey?: (key: string, isBound: boolean) => void;
  /** Hears Ctrl-C, which by default raises SIGINT as it would without a keyboard. */
  readonly onInterrupt?: () => void;
}

/** A controller fed by a terminal's keys. */
export interface TerminalKeyboard extends Controller {
  /** True once the terminal has reported a key's release or repeat. Until then, holds follow their `withoutRelease`. */
  readonly reportsReleases: boolean;
  /** What is printed on the person's own key for one of the game's keys, as far as is known. */
  labelOf(key: string): string;
  /** Whether a press still waits for its tick. */
  hasPresses(): boolean;
  /** Lets go of every key and latch, and forgets the presses that wait for a tick. */
  clear(): void;
  close(): void;
}

/** A terminal without the kitty keyboard protocol gives no answer. */
const ASK_FOR_RELEASES = '\x1b[?u';
/** Every key as a sequence, with releases and shifted forms; and loss of focus, after which no release comes. */
const START_RELEASES = '\x1b[>15u\x1b[?1004h';
const STOP_RELEASES = '\x1b[?1004l\x1b[<u';
/** The escape key sends the byte that starts every sequence, so only silence after it tells them apart. */
const ESCAPE_WAIT_MS = 100;

/** Makes a keyboard that puts the terminal in raw mode, until `close` or the end of the process. */
export function createTerminalKeyboard(
  bindings: readonly KeyBinding[],
  settings: TerminalKeyboardSettings = {},
): TerminalKeyboard {
  const { onKey, onInterrupt = () => process.kill(process.pid, 'SIGINT') } = settings;
  const input: TerminalInput = settings.input ?? process.stdin;
  const output: TerminalOutput = settings.output ?? process.stdout;
  const controller = createKeyController(bindings);
  const { layout } = controller;
  const holds = new Set(bindings.flatMap(({ keys, mode }) => (mode === 'hold' ? keys : [])));
  const decoder = new TextDecoder();
  const keysByCode = new Map<string, string>();
  const wasRaw = input.isRaw ?? false;
  let hasOffered = false;
  let reportsReleases = false;
  let isClosed = false;
  let unfinished = '';
  let timer: ReturnType<typeof setTimeout> | undefined;

  const clear = (): void => {
    controller.clear();
    keysByCode.clear();
  };

  const handleKey = ({ kind, key: character, code = '', place, isShifted }: Keystroke): void => {
    // Zellij offers the protocol and sends only presses, so an offer proves nothing.
    reportsReleases ||= kind === 'release' || kind === 'repeat';
    if (!isShifted) layout.learn(character, place);
    const key = (kind !== 'press' && keysByCode.get(code)) || layout.keyOf(character, place);
    if (kind === 'release') {
      controller.release(key);
      keysByCode.delete(code);
      return;
    }
    if (kind !== 'type') keysByCode.set(code, key);
    let isBound: boolean;
    if (kind === 'type' || !reportsReleases) isBound = controller.type(key);
    else if (kind === 'press' || holds.has(key)) isBound = controller.press(key);
    else isBound = bindings.some(({ keys }) => keys.includes(key));
    onKey?.(key, isBound);
  };

  const handle = (event: KeyEvent): void => {
    if (isClosed) return;
    if ('key' in event) handleKey(event);
    else if (event.kind === 'interrupt') onInterrupt();
    else if (event.kind === 'blur') clear();
    else if (!hasOffered) {
      hasOffered = true;
      clear();
      output.write(START_RELEASES);
    }
  };

  const onData = (data: Uint8Array | string): void => {
    clearTimeout(timer);
    const text = unfinished + (typeof data === 'string' ? data : decoder.decode(data, { stream: true }));
    const [whole, rest] = splitUnfinished(text);
    unfinished = rest;
    if (rest !== '') timer = setTimeout(onSilence, ESCAPE_WAIT_MS);
    parseKeys(whole).forEach(handle);
  };

  const onSilence = (): void => {
    const isEscape = unfinished === '\x1b';
    unfinished = '';
    if (isEscape) handle({ kind: 'type', key: 'escape' });
  };

  const close = byProcessEnd(() => {
    isClosed = true;
    clearTimeout(timer);
    if (hasOffered) output.write(STOP_RELEASES);
    input.off('data', onData);
    input.setRawMode?.(wasRaw);
    input.pause?.();
  });
  input.setRawMode?.(true);
  input.on('data', onData);
  input.resume?.();
  if (input.setRawMode && output.isTTY) output.write(ASK_FOR_RELEASES);

  return {
    get reportsReleases() {
      return reportsReleases;
    },
    read: controller.read,
    hasPresses: controller.hasPresses,
    labelOf: layout.labelOf,
    clear,
    close,
  };
}
