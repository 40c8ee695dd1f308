import type { World } from '../world.js';
import type { Having } from './having.js';

/** An entity that despawns by itself. */
export const Lifetime = { ticksLeft: 'i32' } as const;

type Ageing = World<Having<{ Lifetime: typeof Lifetime }>>;

/** The system that counts each `Lifetime` down, and despawns its entity on reaching 0. */
export function expire({ Lifetime, query, despawn }: Ageing): void {
  const entities = query(Lifetime);
  const { ticksLeft } = Lifetime;
  for (let i = 0; i < entities.length; i++) if (--ticksLeft[entities[i]] <= 0) despawn(entities[i]);
}

/** A condition for `when` that holds on ticks that are multiples of the period. */
export function every(periodTicks: number): (world: { readonly tick: number }) => boolean {
  if (!Number.isInteger(periodTicks) || periodTicks < 1) {
    throw new RangeError(`every needs a whole number of ticks from 1, not ${periodTicks}`);
  }
  return ({ tick }) => tick % periodTicks === 0;
}

/** Makes a game's `seconds(3)`, which gives the nearest whole number of ticks. */
export function secondsAt(ticksPerSecond: number): (seconds: number) => number {
  return (seconds) => Math.round(seconds * ticksPerSecond);
}
