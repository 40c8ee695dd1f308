import type { ArcadeSession } from './arcade-session.js';
import { byId, update } from './dom.js';

/** The word beside the lamp. */
function modeOf(session: ArcadeSession): string {
  if (session.error !== undefined) return 'error';
  if (session.isAtEnd) return 'ended';
  if (session.isWaiting) return 'ready';
  if (session.isPaused) return 'paused';
  if (!session.isLive) return 'replay';
  return session.keys.length > 0 ? 'live' : 'bot';
}

function messageFor({ error, simulation, timeline, isAtEnd, isWaiting }: ArcadeSession): string {
  const { tick, outcome } = simulation;
  if (error !== undefined) return error;
  if (outcome !== undefined) return `Outcome: ${outcome}`;
  if (isAtEnd) return 'End of the replay';
  if (!isWaiting) return '';
  const how = matchMedia('(pointer: coarse)').matches ? 'Touch a button below' : 'Press one of the keys below';
  return `${how} to ${tick === timeline.firstTick ? 'start' : 'play on'}`;
}

/** Says under the screen why the game stands still, and what can be done. */
export function showBanner(session: ArcadeSession): void {
  const mode = modeOf(session);
  const message = messageFor(session);
  update(byId('mode'), { textContent: mode, className: mode });
  update(byId('banner'), { hidden: message === '', className: mode });
  update(byId('message'), { textContent: message });
  update(byId('again'), { hidden: !session.isAtEnd || session.isReplay });
  update(byId('watch'), { hidden: !session.isAtEnd });
}
