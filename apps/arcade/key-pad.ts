import type { KeyBinding } from 'tickproof';
import type { ArcadeSession } from './arcade-session.js';
import { byId, element, inWords } from './dom.js';
import { ARROWS, touchPad } from './touch-pad.js';

type Seating = Pick<ArcadeSession, 'simulation' | 'seats' | 'keys' | 'keyboard'>;

/** Each person's bindings, under a title if there are several players. */
function groupsOf({ keys, seats }: Seating): { own: KeyBinding[]; title: HTMLElement[] }[] {
  return seats.flatMap((_, player) => {
    const own = byAction(keys.filter((binding) => (binding.player ?? 0) === player && binding.keys.length > 0));
    const title = seats.length > 1 ? [element('b', {}, `Player ${player + 1}`)] : [];
    return own.length > 0 ? [{ own, title }] : [];
  });
}

/** What is printed on each of the game's keys. It changes as the person's layout becomes known. */
export function labelsOf({ keys, keyboard }: Seating): string[] {
  return keys.flatMap((binding) => binding.keys.map(keyboard.labelOf));
}

/** A line that says what else the people can play with, if anything. */
function otherDevices({ simulation, seats }: Seating): HTMLElement[] {
  const names = (['pointer', 'gamepad'] as const).filter((device) =>
    simulation.game[device]?.some(({ player = 0 }) => player < seats.length && seats[player] === undefined),
  );
  return names.length === 0 ? [] : [element('p', {}, `Plays with a ${names.join(' or a ')}`)];
}

/** Shows the keys of the people who play. */
export function showKeys(session: Seating): void {
  const legend = ({ action, keys }: KeyBinding): HTMLElement => {
    const caps = keys.map((key) => element('kbd', {}, ARROWS.get(key) ?? session.keyboard.labelOf(key)));
    return element('span', {}, ...caps, inWords(action));
  };
  byId('keys').replaceChildren(
    ...groupsOf(session).map(({ own, title }) => element('p', {}, ...title, ...own.map(legend))),
    ...otherDevices(session),
  );
  const taken = [...labelsOf(session), ...session.keys.flatMap(({ keys }) => keys)];
  for (const shortcut of byId('shortcuts').querySelectorAll('kbd')) {
    shortcut.classList.toggle('taken', taken.includes(shortcut.textContent));
  }
}

/** Shows the same actions as buttons for a touch screen. */
export function showPads(session: Seating): void {
  const pads = groupsOf(session).map(({ own, title }) => {
    const pad = touchPad(own, session.keyboard);
    pad.prepend(...title);
    return pad;
  });
  byId('pads').replaceChildren(...pads);
}

/** One binding for each action. Holds come first, since a finger on a button can hold. */
function byAction(bindings: readonly KeyBinding[]): KeyBinding[] {
  return [...new Set(bindings.map(({ action }) => action))].map((action) => {
    const same = bindings.filter((binding) => binding.action === action).sort((a, b) => a.mode.localeCompare(b.mode));
    return { ...same[0], keys: [...new Set(same.flatMap(({ keys }) => keys))] };
  });
}
