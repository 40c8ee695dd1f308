import { byId } from './dom.js';

/** The HUD keeps the greatest height it has had, so that the screen does not jump as lines wrap. Returns the reset. */
export function steadyHud(): () => void {
  const hud = byId('hud');
  const { style } = byId('status');
  const grow = (): void => {
    const tallest = Math.max(hud.offsetHeight, Number.parseFloat(style.minHeight) || 0);
    style.minHeight = `${tallest}px`;
  };
  const reset = (): void => {
    style.minHeight = '';
    grow();
  };
  new ResizeObserver(grow).observe(hud);
  window.addEventListener('resize', reset);
  return reset;
}
