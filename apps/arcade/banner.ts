import type { ArcadeSession } from './arcade-session.js';
import { byId, update } from './dom.js';
import { originOf } from './error-text.js';

/** The word beside the lamp. */
function modeOf(session: ArcadeSession): string {
  if (session.error !== undefined) return 'error';
  if (session.isAtEnd) return 'ended';
  if (session.isWaiting) return 'ready';
  if (session.isPaused) return 'paused';
  if (!session.isLive) return 'replay';
  return session.hasPerson ? 'live' : 'bot';
}

/** One person is told "you". Anyone else gets the outcome as it is, unless the game has words of its own. */
function resultOf({ result, simulation, hasPerson, isReplay }: ArcadeSession): string {
  const { outcome = '', players } = simulation;
  const isOwn = players === 1 && hasPerson && !isReplay && ['won', 'lost'].includes(outcome);
  return result ?? (isOwn ? `You ${outcome}` : `Outcome: ${outcome}`);
}

let lastError: { readonly thrown: unknown; origin: string } | undefined;

/** Empty until the server has answered. */
function originOfError({ thrown }: ArcadeSession): string {
  if (lastError && lastError.thrown === thrown) return lastError.origin;
  const asked = { thrown, origin: '' };
  lastError = asked;
  originOf(thrown).then((origin) => Object.assign(asked, { origin }));
  return '';
}

function howToStart({ keys, simulation }: ArcadeSession): string {
  const isTouch = matchMedia('(pointer: coarse)').matches;
  if (keys.length > 0) return isTouch ? 'Touch a button' : 'Press one of the keys below';
  return simulation.game.pointer?.length ? `${isTouch ? 'Touch' : 'Click'} the picture` : 'Press a gamepad button';
}

function messageFor(session: ArcadeSession): string {
  const { error, simulation, timeline } = session;
  if (error !== undefined) return error + originOfError(session);
  if (simulation.outcome !== undefined) return resultOf(session);
  if (session.isAtEnd) return 'End of the replay';
  if (!session.isWaiting) return session.isPaused ? `Paused at tick ${simulation.tick}` : '';
  return `${howToStart(session)} to ${simulation.tick === timeline.firstTick ? 'start' : 'play on'}`;
}

/** Says under the screen why the game stands still, and what can be done. */
export function showBanner(session: ArcadeSession, hasJustDropped: boolean): void {
  const mode = modeOf(session);
  const message = messageFor(session);
  update(byId('mode'), { textContent: mode, className: mode });
  update(byId('banner'), { hidden: message === '', className: mode });
  update(byId('message'), { textContent: message });
  update(byId('again'), { hidden: !session.isAtEnd || session.isReplay });
  update(byId('resume'), { hidden: mode !== 'paused' });
  update(byId('bring-back'), { hidden: !(hasJustDropped && session.isWaiting) });
  update(byId('watch'), { hidden: !session.isAtEnd });
}
