import { byId, update } from './dom.js';
import type { Session } from './session.js';

/** The word beside the lamp. */
function modeOf(session: Session): string {
  if (session.error !== undefined) return 'error';
  if (session.isAtEnd) return 'ended';
  if (session.isWaiting) return 'ready';
  if (session.loop.paused) return 'paused';
  if (!session.isLive) return 'replay';
  return session.keys.length > 0 ? 'live' : 'bot';
}

function messageFor({ error, simulation, timeline, isAtEnd, isWaiting }: Session): string {
  const { tick, outcome } = simulation;
  if (error !== undefined) return error;
  if (outcome !== undefined) return `Outcome: ${outcome}`;
  if (isAtEnd) return 'End of the replay';
  if (!isWaiting) return '';
  const how = matchMedia('(pointer: coarse)').matches ? 'Touch a button below' : 'Press one of the keys below';
  return `${how} to ${tick === timeline.firstTick ? 'start' : 'play on'}`;
}

/** Says under the screen why the game stands still, and what can be done. */
export function showBanner(session: Session): void {
  const mode = modeOf(session);
  const message = messageFor(session);
  update(byId('mode'), { textContent: mode, className: mode });
  update(byId('banner'), { hidden: message === '', className: mode });
  update(byId('message'), { textContent: message });
  update(byId('again'), { hidden: !session.isAtEnd || session.isReplay });
  update(byId('watch'), { hidden: !session.isAtEnd });
}
