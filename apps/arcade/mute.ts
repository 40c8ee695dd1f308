import type { ArcadeSession } from './arcade-session.js';
import { byId, update } from './dom.js';
import { withStorage } from './storage.js';

const KEY = 'tickproof muted';

/** Wires the mute button, whose state outlasts the page. Returns the way to apply it to a session. */
export function connectMute(): (session: Pick<ArcadeSession, 'sound' | 'simulation'>) => void {
  let isMuted = withStorage((storage) => storage.getItem(KEY)) === 'true';
  byId('mute').onclick = () => {
    isMuted = !isMuted;
    withStorage((storage) => storage.setItem(KEY, String(isMuted)));
  };
  return ({ sound, simulation }) => {
    if (sound.muted !== isMuted) sound.muted = isMuted;
    update(byId('mute'), { hidden: simulation.game.sounds === undefined, ariaPressed: String(isMuted) });
  };
}
