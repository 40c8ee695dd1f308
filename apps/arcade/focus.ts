import { byId } from './dom.js';

/** Gives the keyboard to the game. */
export function focusScreen(): void {
  byId('screen').focus({ preventScroll: true });
}

function passToScreen(event: KeyboardEvent): void {
  event.stopImmediatePropagation();
  focusScreen();
  const isTaken = !byId('screen').dispatchEvent(new KeyboardEvent(event.type, event));
  if (isTaken || !(event.ctrlKey || event.metaKey)) event.preventDefault();
}

/**
 * A control that was clicked keeps the focus, and with it the space bar or the arrows that the game needs.
 * This hands the focus back after a pointer, and leaves it where it is for someone who uses the keyboard.
 */
export function returnFocusAfterPointer(): void {
  let isPointing = false;
  const listen = (type: string, listener: (target: Element) => void): void =>
    window.addEventListener(type, ({ target }) => listener(target as Element));
  listen('pointerdown', () => {
    isPointing = true;
  });
  window.addEventListener(
    'keydown',
    (event) => {
      // No event tells that a list was closed unchanged, so its next key does. An open list's keys are its own.
      const target = event.target as Element;
      const isOpen = CSS.supports('selector(:open)') && target.matches?.(':open');
      if (isPointing && target.matches?.('select') && !isOpen && event.key !== 'Tab') passToScreen(event);
      else if (!isOpen) isPointing = false;
    },
    { capture: true },
  );
  listen('click', (target) => {
    if (isPointing && target.closest('button, summary, [type=range], [type=checkbox]')) focusScreen();
  });
  listen('change', (target) => {
    if (isPointing && target.matches('select, [type=range]')) focusScreen();
  });
}
