import { byId } from './dom.js';

/** Gives the keyboard to the game. */
export function focusScreen(): void {
  byId('screen').focus({ preventScroll: true });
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
  listen('keydown', () => {
    isPointing = false;
  });
  listen('click', (target) => {
    if (isPointing && target.closest('button, summary, [type=range], [type=checkbox]')) focusScreen();
  });
  listen('change', (target) => {
    if (isPointing && target.matches('select, [type=range]')) focusScreen();
  });
}
