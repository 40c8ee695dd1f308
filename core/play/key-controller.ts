import type { KeyBinding } from '../keys.js';
import type { Controller } from './controllers.js';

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

/** Presses wait for their tick. Past this many, more are dropped, so a slow game does not act long after its player. */
const LONGEST_QUEUE = 16;

interface Button {
  readonly binding: KeyBinding;
  readonly player: number;
  isLatched: boolean;
}

/** Makes the logic of a keyboard: every press reaches the game once, in order, however it falls between ticks. */
export function createKeyController(bindings: readonly KeyBinding[]): KeyController {
  const buttons: Button[] = bindings.map((binding) => ({
    binding,
    player: binding.player ?? 0,
    isLatched: false,
  }));
  const queues: Button[][] = Array.from({ length: Math.max(0, ...buttons.map(({ player }) => player + 1)) }, () => []);
  const lastHeld: (readonly string[])[] = queues.map(() => []);
  const down = new Set<string>();
  const isDown = ({ binding }: Button): boolean => binding.mode === 'hold' && binding.keys.some((key) => down.has(key));
  const boundTo = (key: string): Button[] => buttons.filter(({ binding }) => binding.keys.includes(key));
  const kindOf = ({ binding }: Button): string =>
    binding.mode === 'tap' ? 'tap' : (binding.withoutRelease ?? 'latch');
  const enqueue = (button: Button): void => {
    if (queues[button.player].length < LONGEST_QUEUE) queues[button.player].push(button);
  };

  const typeButton = (button: Button): void => {
    const kind = kindOf(button);
    if (!button.isLatched) enqueue(button);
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
        other.action === binding.action || (other.mode === 'tap' && binding.mode === 'tap');
      if (lastHeld[player].includes(binding.action) || pressed.some(clashes)) break;
      pressed.push(binding);
      queue.shift();
    }
    const staying = buttons.filter(isStaying);
    lastHeld[player] = [...new Set([...staying.map(({ binding }) => binding), ...pressed].map(({ action }) => action))];
    return lastHeld[player];
  };

  return {
    press: (key) => {
      const bound = boundTo(key);
      if (!down.has(key)) bound.filter((button) => !isDown(button)).forEach(enqueue);
      if (bound.length > 0) down.add(key);
      return bound.length > 0;
    },
    release: (key) => {
      down.delete(key);
      return boundTo(key).length > 0;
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
      for (const button of buttons) button.isLatched = false;
    },
    read: () => queues.map(readPlayer),
  };
}
