import type { KeyBinding, KeyController } from 'tickproof';
import { element, inWords } from './dom.js';

export const ARROWS = new Map(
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

const namedDirectionOf = ({ action }: KeyBinding): string | undefined =>
  [inWords(action).replace(/[ _]/, '-')].find((name) => ARROWS.has(name));
const arrowKeyOf = ({ keys }: KeyBinding): string | undefined => keys.find((key) => ARROWS.has(key));

/** One player's buttons. Directions go under one thumb and the other actions under the other. */
export function touchPad(bindings: readonly KeyBinding[], keyboard: KeyController): HTMLElement {
  const directions = element('div', { className: 'directions' });
  const actions = element('div', { className: 'actions' });
  // Beside `left` and `right`, a `jump` on the up arrow is no direction: it is wanted while steering.
  const directionOf = bindings.some(namedDirectionOf) ? namedDirectionOf : arrowKeyOf;
  const taken = new Set<string>();
  const keys = new Map<Element, string>();
  for (const binding of bindings) {
    const direction = directionOf(binding);
    const name = inWords(binding.action);
    const button = element('button', { ariaLabel: name, tabIndex: -1 }, name);
    keys.set(button, binding.keys[0]);
    if (direction === undefined || taken.has(direction)) actions.append(button);
    else {
      taken.add(direction);
      button.style.gridArea = direction;
      button.textContent = ARROWS.get(direction) ?? '';
      directions.append(button);
    }
  }
  const pad = element('div', { className: 'pad' }, directions, actions);
  followThumbs(pad, keys, keyboard);
  return pad;
}

/** Each thumb holds the button that it touched last, so one that slides takes the next, and one that strays keeps it. */
function followThumbs(pad: HTMLElement, keys: ReadonlyMap<Element, string>, keyboard: KeyController): void {
  const thumbs = new Map<number, Element>();
  const sync = (): void => {
    const held = [...thumbs.values()];
    for (const [button, key] of keys) {
      if (held.includes(button) === button.classList.contains('down')) continue;
      if (button.classList.toggle('down')) keyboard.press(key);
      else keyboard.release(key);
    }
  };
  const touch = (pointerId: number, under: Element | null): void => {
    if (under && keys.has(under)) thumbs.set(pointerId, under);
    sync();
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    thumbs.delete(pointerId);
    sync();
  };
  pad.onpointerdown = (event) => {
    if (!keys.has(event.target as Element)) return;
    event.preventDefault();
    pad.setPointerCapture(event.pointerId);
    touch(event.pointerId, event.target as Element);
  };
  pad.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (thumbs.has(pointerId)) touch(pointerId, document.elementFromPoint(clientX, clientY));
  };
  pad.onpointerup = lift;
  pad.onpointercancel = lift;
  // A long press would open a menu, and the keyboard lets go of everything when one opens.
  pad.oncontextmenu = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
}
