import type { ArcadeSession } from './arcade-session.js';
import { byId, update } from './dom.js';

const KEY = 'tickproof muted';

/** Where storage is forbidden, the choice lasts until the page is left. */
function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

/** Wires the mute button, whose state outlasts the page. Returns the way to apply it to a session. */
export function connectMute(): (session: ArcadeSession) => void {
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
