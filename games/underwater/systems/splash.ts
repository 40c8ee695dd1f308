import type { Entity } from 'tickproof';
import { SPLASH_TICKS } from '../data.js';
import type { GameWorld } from '../schema.js';

/** Leaves a mark where an entity is. It is an entity itself, so that a restored world looks the same. */
export function splash({ Position, spawn }: GameWorld, at: Entity, kind: number, subject = 0): void {
  spawn({
    Splash: { kind, subject },
    Position: { x: Position.x[at], y: Position.y[at] },
    Lifetime: { ticksLeft: SPLASH_TICKS },
  });
}
