import { type Controller, clamp, type PointerBinding, type Schema, type Simulation, sceneOf } from 'tickproof';
import { type DeviceSettings, inputOf, seated } from './device.js';
import { shownSizes } from './renderer.js';

/** A mouse, pen or finger as a controller. */
export interface CanvasPointer extends Controller {
  /** Whether a press still waits for its tick. */
  hasPresses(): boolean;
  /** Stops listening. */
  close(): void;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

/** What one tick reads. */
interface Reading {
  readonly point: Point | undefined;
  readonly held: readonly PointerBinding[];
}

/** Their bits in an event's `buttons`. */
const BITS = { primary: 1, secondary: 2, middle: 4 };
/** Presses and releases wait for their tick. Past this many, more are dropped. */
const LONGEST_QUEUE = 32;

/**
 * Listens for a game's `pointer` bindings on the element that shows its scene, fitted and centred. Each click reaches the
 * game once, with the place where it was made, however it falls between ticks.
 */
export function createCanvasPointer<S extends Schema>(
  simulation: Simulation<S>,
  element: HTMLElement,
  { players, onPress }: DeviceSettings = {},
): CanvasPointer {
  const { pointer = [], schema } = simulation.game;
  const bindings = seated<PointerBinding>(pointer, simulation.players, players);
  const queue: Reading[] = [];
  let point: Point | undefined;
  let held: PointerBinding[] = [];
  let buttons = 0;

  const locate = ({ clientX, clientY }: PointerEvent): Point => {
    const { width, height } = shownSizes.get(element) ?? sceneOf(simulation);
    const box = element.getBoundingClientRect();
    const scale = Math.min(box.width / width, box.height / height);
    return {
      x: (clientX - box.left - box.width / 2) / scale + width / 2,
      y: (clientY - box.top - box.height / 2) / scale + height / 2,
    };
  };

  const onEvent = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    // A second button comes as a move. A move with the first is a drag from elsewhere.
    const down = event.type === 'pointerdown' || buttons !== 0 ? event.buttons : 0;
    const at = locate(event);
    const pressed = bindings.filter((binding) => bitOf(binding) & down & ~buttons && covers(binding, at));
    const staying = held.filter((binding) => bitOf(binding) & down);
    const hasChanged = pressed.length > 0 || staying.length < held.length;
    if (hasChanged && queue.length < LONGEST_QUEUE) {
      queue.push({ point: at, held: [...staying, ...pressed] });
      // A tap rests for a tick, so that the next is a press of its own.
      if (pressed.some(isTap)) queue.push({ point: at, held: [...staying, ...pressed.filter((one) => !isTap(one))] });
    }
    held = [...staying, ...pressed.filter((binding) => !isTap(binding))];
    point = at;
    buttons = down;
    if (event.type === 'pointerdown' && event.isTrusted) element.setPointerCapture(event.pointerId);
    // A game of axes alone has no other way to be started.
    if (pressed.length > 0 || (event.type === 'pointerdown' && !bindings.some(bitOf))) onPress?.();
  };

  const letGo = (): void => {
    point = undefined;
    held = [];
    buttons = 0;
  };

  const listening = new AbortController();
  const { signal } = listening;
  const { touchAction } = element.style;
  if (bindings.length > 0) {
    element.style.touchAction = 'none';
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const)
      element.addEventListener(type, onEvent, { signal });
    for (const type of ['pointerleave', 'pointercancel']) element.addEventListener(type, letGo, { signal });
    window.addEventListener('blur', letGo, { signal });
  }
  if (bindings.some((binding) => bitOf(binding) === BITS.secondary)) {
    const keepMenuShut = (event: Event): void => {
      event.preventDefault();
      // The keyboard lets go of everything when a menu opens.
      event.stopPropagation();
    };
    element.addEventListener('contextmenu', keepMenuShut, { signal });
  }

  return {
    read: () => {
      const reading = queue.shift() ?? { point, held };
      return inputOf(bindings, (binding) => {
        if ('action' in binding) return reading.held.includes(binding) ? binding.action : undefined;
        if (!reading.point) return undefined;
        const { axis, from, scale = 1 } = binding;
        const { min, max } = schema.axes[axis];
        return `${axis}=${clamp(Math.floor(reading.point[from] * scale), min, max)}`;
      });
    },
    hasPresses: () => queue.length > 0,
    close: () => {
      if (bindings.length > 0 && !signal.aborted) element.style.touchAction = touchAction;
      listening.abort();
      queue.length = 0;
      letGo();
    },
  };
}

const bitOf = (binding: PointerBinding): number => ('button' in binding ? BITS[binding.button] : 0);
const isTap = (binding: PointerBinding): boolean => 'mode' in binding && binding.mode === 'tap';

function covers(binding: PointerBinding, { x, y }: Point): boolean {
  const box = 'within' in binding ? binding.within : undefined;
  return !box || (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
}
