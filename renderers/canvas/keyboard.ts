import { createKeyController, type KeyBinding, type KeyController } from 'tickproof';

/** A page's keyboard as a controller. On-screen buttons can call its `press` and `release`. */
export interface CanvasKeyboard extends KeyController {
  /** Stops listening. */
  close(): void;
}

interface KeyboardSettings {
  /** Takes keys only while the focus is in this element. By default they come from the whole page. */
  readonly target?: HTMLElement;
  /** Called after a bound key has been pressed, as for "press a key to start". */
  readonly onPress?: (key: string) => void;
}

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowUp: 'up',
  ArrowDown: 'down',
  ' ': 'space',
};

/** Listens for a game's keys. It leaves shortcuts and form fields alone, and lets go when the page loses the focus. */
export function createCanvasKeyboard(
  bindings: readonly KeyBinding[],
  { target, onPress }: KeyboardSettings = {},
): CanvasKeyboard {
  const controller = createKeyController(bindings);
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
    const key = namesOf(event).find((name) => bound.has(name));
    if (key === undefined || belongsToPage(event, key)) return;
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
  const close = (): void => {
    listening.abort();
    clear();
  };
  return { ...controller, press, clear, close };
}

/** What a key may be bound as: its character, or else its place, for layouts that type no Latin letter or digit there. */
function namesOf({ key = '', code = '' }: KeyboardEvent): string[] {
  const name = KEY_NAMES[key] ?? key.toLowerCase();
  const place = /^(?:Key(.)|Digit(.))$/.exec(code);
  const standIn = place?.[2] ?? (/^[ -~]$/.test(key) ? undefined : place?.[1]?.toLowerCase());
  return standIn === undefined ? [name] : [name, standIn];
}

function belongsToPage(event: KeyboardEvent, key: string): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return true;
  const [element] = event.composedPath();
  if (!(element instanceof HTMLElement)) return false;
  if (element.isContentEditable || element.matches('input, textarea, select')) return true;
  return (key === 'space' || key === 'enter') && element.matches('button, a[href], summary');
}
