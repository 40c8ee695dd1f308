import type { Controller } from '../controllers.js';
import type { KeyBinding } from './keys.js';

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
  wasHeld: boolean;
}

/** Makes the logic of a keyboard: every press reaches the game once, in order, however it falls between ticks. */
export function createKeyController(bindings: readonly KeyBinding[]): KeyController {
  const buttons: Button[] = bindings.map((binding) => ({
    binding,
    player: binding.player ?? 0,
    isLatched: false,
    wasHeld: false,
  }));
  const queues: Button[][] = Array.from({ length: Math.max(0, ...buttons.map(({ player }) => player + 1)) }, () => []);
  const down = new Set<string>();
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

  const readPlayer = (queue: Button[], player: number): string[] => {
    const own = buttons.filter((button) => button.player === player);
    // One press a tick keeps their order, and an action that is still held rests for a tick so that it is pressed anew.
    const next: Button | undefined = queue[0];
    const mustRest = own.some(({ binding, wasHeld }) => wasHeld && binding.action === next?.binding.action);
    if (!mustRest) queue.shift();
    for (const button of own) {
      const { binding, isLatched } = button;
      const isDown = isLatched || (binding.mode === 'hold' && binding.keys.some((key) => down.has(key)));
      button.wasHeld = binding.action === next?.binding.action ? !mustRest : isDown && !queue.includes(button);
    }
    return [...new Set(own.filter(({ wasHeld }) => wasHeld).map(({ binding }) => binding.action))];
  };

  return {
    press: (key) => {
      const bound = boundTo(key);
      if (!down.has(key)) bound.forEach(enqueue);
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
