import { createKeyController, type KeyBinding, type KeyController } from 'tickproof';
import { characterOf, placeOf, watchLayout } from './key-names.js';

/** A page's keyboard as a controller. On-screen buttons can call its `press` and `release`. */
export interface CanvasKeyboard extends KeyController {
  /** What is printed on the person's own key for one of the game's keys, as far as is known. */
  labelOf(key: string): string;
  /** Whether a press still waits for its tick. */
  hasPresses(): boolean;
  /** Stops listening. */
  close(): void;
}

interface KeyboardSettings {
  /** Takes keys only while the focus is in this element. By default they come from the whole page. */
  readonly target?: HTMLElement;
  /** Called after a bound key has been pressed, as for "press a key to start". */
  readonly onPress?: (key: string) => void;
}

/** Listens for a game's keys. It leaves shortcuts and form fields alone, and lets go when the page loses the focus. */
export function createCanvasKeyboard(
  bindings: readonly KeyBinding[],
  { target, onPress }: KeyboardSettings = {},
): CanvasKeyboard {
  const { layout, ...controller } = createKeyController(bindings);
  const bound = new Set(bindings.flatMap(({ keys }) => keys));
  const holds = new Set(bindings.flatMap(({ keys, mode }) => (mode === 'hold' ? keys : [])));
  /** By physical key, since Shift can change a key's character between its press and its release. */
  const down = new Map<string, string>();

  const press = (key: string): boolean => {
    const isBound = controller.press(key);
    if (isBound) onPress?.(key);
    return isBound;
  };
  const clear = (): void => {
    down.clear();
    controller.clear();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // What AltGr types has nothing to do with its key's place.
    const key = layout.keyOf(characterOf(event), isAltGraph(event) ? undefined : placeOf(event.code));
    if (!bound.has(key) || belongsToPage(event, key)) return;
    event.preventDefault();
    if (down.has(event.code) && event.repeat) return;
    down.set(event.code, key);
    // A repeat of a key that is not down follows a `clear`: a hold goes on, and a tap is not doubled.
    if (!event.repeat) press(key);
    else if (holds.has(key)) controller.press(key);
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    // macOS reports no release of other keys while Command is down.
    for (const code of event.key === 'Meta' ? [...down.keys()] : [event.code]) {
      const key = down.get(code);
      down.delete(code);
      if (key !== undefined) controller.release(key);
    }
  };

  const listening = new AbortController();
  const { signal } = listening;
  (target ?? document.documentElement).addEventListener('keydown', onKeyDown, { signal });
  window.addEventListener('keyup', onKeyUp, { signal, capture: true });
  for (const loss of ['blur', 'contextmenu']) window.addEventListener(loss, clear, { signal });
  watchLayout(layout.learn, signal);
  const close = (): void => {
    listening.abort();
    clear();
  };
  return { ...controller, press, clear, close, labelOf: layout.labelOf };
}

/** Windows reports AltGr as Ctrl and Alt too. */
function isAltGraph(event: KeyboardEvent): boolean {
  return event.key?.length === 1 && event.getModifierState('AltGraph');
}

function belongsToPage(event: KeyboardEvent, key: string): boolean {
  if (((event.ctrlKey || event.altKey) && !isAltGraph(event)) || event.metaKey || event.isComposing) return true;
  const [element] = event.composedPath();
  if (!(element instanceof HTMLElement)) return false;
  if (element.isContentEditable || element.matches('input, textarea, select')) return true;
  return (key === 'space' || key === 'enter') && element.matches('button, a[href], summary');
}
