import { axisOf, mergeMoves } from '../input.js';
import type { KeyBinding } from '../keys.js';
import type { Controller } from './controllers.js';
import { createKeyboardLayout, type KeyboardLayout } from './keyboard-layout.js';

/** Turns key events from any device into one input per tick. Each method tells whether the key is bound. */
export interface KeyController extends Controller {
  /** A key went down, on a device that will report its release. Repeats are ignored. */
  press(key: string): boolean;
  release(key: string): boolean;
  /** A key was typed, on a device that reports no releases. */
  type(key: string): boolean;
  /** Lets go of everything, as when the window loses focus. */
  clear(): void;
}

/** What a keyboard needs besides. */
interface KeyboardLogic extends KeyController {
  readonly layout: KeyboardLayout;
  /** Whether a press still waits for its tick. */
  hasPresses(): boolean;
}

/** Presses wait for their tick. Past this many, more are dropped, so a slow game does not act long after its player. */
const LONGEST_QUEUE = 16;
/** A key that is typed faster than the game takes it, tick after tick, is being held. So many of its repeats may wait. */
const MOST_REPEATS = 2;

interface Button {
  readonly binding: KeyBinding;
  readonly player: number;
  isLatched: boolean;
  /** Counts presses. Of two keys that set one axis, the later wins. */
  pressedAt: number;
  /** A press of it has been passed over by a tick. */
  isBehind: boolean;
  /** Its waiting presses are the automatic repeats of a held key. */
  isRepeating: boolean;
}

/** Makes the logic of a keyboard: every press reaches the game once, in order, however it falls between ticks. */
export function createKeyController(bindings: readonly KeyBinding[]): KeyboardLogic {
  const buttons: Button[] = bindings.map((binding) => ({
    binding,
    player: binding.player ?? 0,
    isLatched: false,
    pressedAt: 0,
    isBehind: false,
    isRepeating: false,
  }));
  const queues: Button[][] = Array.from({ length: Math.max(0, ...buttons.map(({ player }) => player + 1)) }, () => []);
  const lastHeld: (readonly string[])[] = queues.map(() => []);
  const down = new Set<string>();
  const isDown = ({ binding }: Button): boolean => binding.mode === 'hold' && binding.keys.some((key) => down.has(key));
  const boundTo = (key: string): Button[] => buttons.filter(({ binding }) => binding.keys.includes(key));
  const kindOf = ({ binding }: Button): string =>
    binding.mode === 'tap' ? 'tap' : (binding.withoutRelease ?? 'latch');
  let presses = 0;
  const enqueue = (button: Button): void => {
    button.pressedAt = ++presses;
    if (queues[button.player].length < LONGEST_QUEUE) queues[button.player].push(button);
  };

  const enqueueTyped = (button: Button): void => {
    const queue = queues[button.player];
    // Another key ends the repeats, and should not wait behind them.
    while (queue.at(-1)?.isRepeating && queue.at(-1) !== button) queue.pop();
    const start = queue.findLastIndex((other) => other !== button) + 1;
    const waiting = queue.length - start;
    button.isRepeating =
      waiting >= (button.isBehind ? MOST_REPEATS : LONGEST_QUEUE - 1) || (button.isRepeating && waiting > 0);
    if (button.isRepeating) queue.splice(start + MOST_REPEATS - 1);
    enqueue(button);
  };

  const typeButton = (button: Button): void => {
    const kind = kindOf(button);
    if (!button.isLatched) enqueueTyped(button);
    if (kind === 'toggle') button.isLatched = !button.isLatched;
    if (kind !== 'latch') return;
    for (const other of buttons) {
      if (other.player === button.player && kindOf(other) === 'latch') other.isLatched = other === button;
    }
  };

  const readPlayer = (queue: Button[], player: number): readonly string[] => {
    const isStaying = (button: Button): boolean =>
      button.player === player && (button.isLatched || isDown(button)) && !queue.includes(button);
    const pressed: KeyBinding[] = [];
    while (queue.length > 0) {
      const { binding } = queue[0];
      // An action that another button holds never rests, so this press would wait for good, and all behind it.
      if (buttons.some((other) => other.binding.action === binding.action && isStaying(other))) {
        queue.shift();
        continue;
      }
      // An action rests for a tick between presses, and taps take turns, so that each counts and their order is kept.
      const clashes = (other: KeyBinding): boolean =>
        (axisOf(other.action) ?? other.action) === (axisOf(binding.action) ?? binding.action) ||
        (other.mode === 'tap' && binding.mode === 'tap');
      if (lastHeld[player].includes(binding.action) || pressed.some(clashes)) break;
      pressed.push(binding);
      queue.shift();
    }
    for (const button of buttons) if (button.player === player) button.isBehind = queue.includes(button);
    const staying = buttons.filter(isStaying);
    const orderOf = ({ binding, pressedAt }: Button): number => (axisOf(binding.action) ? pressedAt : 0);
    const held = [...staying.sort((a, b) => orderOf(a) - orderOf(b)).map(({ binding }) => binding), ...pressed];
    lastHeld[player] = held.reduce<string[]>((move, { action }) => mergeMoves(move, [action]), []);
    return lastHeld[player];
  };

  return {
    press: (key) => {
      const bound = boundTo(key);
      if (!down.has(key)) bound.filter((button) => !isDown(button) && !button.isLatched).forEach(enqueue);
      if (bound.length > 0) down.add(key);
      return bound.length > 0;
    },
    release: (key) => {
      const bound = boundTo(key);
      down.delete(key);
      // A terminal's first keys are typed, since only their release shows that it reports any.
      for (const button of bound) button.isLatched = false;
      return bound.length > 0;
    },
    type: (key) => {
      const stopped = buttons.filter(
        (button) => kindOf(button) === 'latch' && (key === 'backspace' || button.binding.stop?.includes(key)),
      );
      for (const button of stopped) button.isLatched = false;
      const bound = boundTo(key);
      bound.forEach(typeButton);
      return bound.length + stopped.length > 0;
    },
    clear: () => {
      down.clear();
      for (const queue of queues) queue.length = 0;
      for (const button of buttons) button.isLatched = button.isBehind = false;
    },
    read: () => queues.map(readPlayer),
    hasPresses: () => queues.some((queue) => queue.length > 0),
    layout: createKeyboardLayout(bindings),
  };
}
