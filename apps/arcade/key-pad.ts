import type { KeyBinding, KeyController } from 'tickproof';
import type { ArcadeSession } from './arcade-session.js';
import { byId, element, inWords } from './dom.js';

const ARROWS = new Map(
  Object.entries({
    left: '←',
    right: '→',
    up: '↑',
    down: '↓',
    'up-left': '↖',
    'up-right': '↗',
    'down-left': '↙',
    'down-right': '↘',
  }),
);

/** Shows the keys of the people who play, and the same actions as buttons for a touch screen. */
export function showKeys({ keys, keyboard, seats }: ArcadeSession): void {
  const groups = seats.flatMap((_, player) => {
    const own = byAction(keys.filter((binding) => (binding.player ?? 0) === player && binding.keys.length > 0));
    const title = (): HTMLElement[] => (seats.length > 1 ? [element('b', {}, `Player ${player + 1}`)] : []);
    return own.length > 0 ? [{ own, title }] : [];
  });
  byId('keys').replaceChildren(...groups.map(({ own, title }) => element('p', {}, ...title(), ...own.map(legend))));
  byId('pads').replaceChildren(
    ...groups.map(({ own, title }) => element('div', { className: 'pad' }, ...title(), ...pad(own, keyboard))),
  );
  for (const shortcut of byId('shortcuts').querySelectorAll('kbd')) {
    shortcut.classList.toggle(
      'taken',
      keys.some((binding) => binding.keys.includes(shortcut.textContent)),
    );
  }
}

/** One binding for each action. Holds come first, since a finger on a button can hold. */
function byAction(bindings: readonly KeyBinding[]): KeyBinding[] {
  return [...new Set(bindings.map(({ action }) => action))].map((action) => {
    const same = bindings.filter((binding) => binding.action === action).sort((a, b) => a.mode.localeCompare(b.mode));
    return { ...same[0], keys: [...new Set(same.flatMap(({ keys }) => keys))] };
  });
}

function legend({ action, keys }: KeyBinding): HTMLElement {
  return element('span', {}, ...keys.map((key) => element('kbd', {}, ARROWS.get(key) ?? key)), inWords(action));
}

/** Where an action points, going by its name or else its keys. */
function directionOf({ action, keys }: KeyBinding): string | undefined {
  return [inWords(action).replace(/[ _]/, '-'), ...keys].find((name) => ARROWS.has(name));
}

/** Directions go under one thumb and the other actions under the other. */
function pad(bindings: readonly KeyBinding[], keyboard: KeyController): HTMLElement[] {
  const directions = element('div', { className: 'directions' });
  const actions = element('div', { className: 'actions' });
  const taken = new Set<string>();
  for (const binding of bindings) {
    const direction = directionOf(binding);
    const button = touchButton(binding, keyboard);
    if (direction === undefined || taken.has(direction)) actions.append(button);
    else {
      taken.add(direction);
      button.style.gridArea = direction;
      button.textContent = ARROWS.get(direction) ?? '';
      directions.append(button);
    }
  }
  return [directions, actions];
}

function touchButton({ action, keys: [key] }: KeyBinding, keyboard: KeyController): HTMLElement {
  const button = element('button', { ariaLabel: inWords(action), tabIndex: -1 }, inWords(action));
  button.onpointerdown = (event) => {
    event.preventDefault();
    button.setPointerCapture(event.pointerId);
    button.classList.add('down');
    keyboard.press(key);
  };
  const release = (): void => {
    button.classList.remove('down');
    keyboard.release(key);
  };
  button.onpointerup = release;
  button.onpointercancel = release;
  // A long press would open a menu, and the keyboard lets go of everything when one opens.
  button.oncontextmenu = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  return button;
}
