// What happened in a tick, as the worlds before and after it show.
import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { cubeAhead } from './board.js';
import { CAUSE } from './manual.js';

export type Landing = SeenWorld['events']['landed'][number];

export const countedDown = (ticks: number): number => Math.max(0, ticks - 1);

/** The first of these events that befell a player. */
export function eventOf<Event extends { readonly player: Entity }>(
  events: readonly Event[],
  player: Entity,
): Event | undefined {
  for (const event of events) if (event.player === player) return event;
  return undefined;
}

/** The set of powers that these events name for a player. */
export function powersIn(events: SeenWorld['events']['used'], player: Entity): number {
  let powers = 0;
  for (const event of events) if (event.player === player) powers += event.power;
  return powers;
}

export function hasMoved(before: SeenWorld, after: SeenWorld, entity: Entity): boolean {
  return (
    before.Position.x[entity] !== after.Position.x[entity] || before.Position.y[entity] !== after.Position.y[entity]
  );
}

const NONE: readonly Entity[] = [];

/** The entities with a component that the tick has made. */
export function newOnes(
  before: SeenWorld,
  after: SeenWorld,
  name: 'Enemy' | 'Mine' | 'Pickup' | 'EnergyBall' | 'Effect',
): readonly Entity[] {
  let made = NONE;
  for (const entity of after.query(after[name])) if (!before.exists(entity)) made = [...made, entity];
  return made;
}

/** Whether he came back to the board as the tick began. He may have been hit since. */
export function hasReturned(before: SeenWorld, after: SeenWorld, player: Entity): boolean {
  return (
    before.Away.ticksLeft[player] === 1 &&
    (!after.has(player, after.Away) || eventOf(after.events.died, player) !== undefined)
  );
}

export const hasRestarted = (before: SeenWorld, after: SeenWorld, player: Entity): boolean =>
  hasReturned(before, after, player) && before.Away.cause[player] !== CAUSE.platform;

/** Whether a ride on a Color Platform is at its end. */
export function isRideOver({ Away, query }: SeenWorld): boolean {
  for (const player of query(Away))
    if (Away.ticksLeft[player] === 1 && Away.cause[player] === CAUSE.platform) return true;
  return false;
}

export const wasInPlay = (before: SeenWorld, after: SeenWorld, player: Entity): boolean =>
  !before.has(player, before.Away) || hasReturned(before, after, player);

export const wasSafe = (before: SeenWorld, after: SeenWorld, player: Entity): boolean =>
  before.Hopper.safeTicks[player] > 1 || hasRestarted(before, after, player);

/** The cube that a character in play began the tick on. */
export const firstCubeOf = (before: SeenWorld, after: SeenWorld, character: Entity): number =>
  cubeOf(before.has(character, before.Away) ? after : before, character);

export const wasStopped = (before: SeenWorld, after: SeenWorld, character: Entity): boolean =>
  after.state.speedTicks > 0 && before.has(character, before.Enemy);

export const endsHop = (before: SeenWorld, after: SeenWorld, character: Entity): boolean =>
  before.Hop.ticksLeft[character] === 1 && !wasStopped(before, after, character);

/** Whether a landing ends a hop, and not a Mega Jump. */
export const isOfHop = (before: SeenWorld, { character, cube }: Landing): boolean =>
  cube === cubeAhead(before, character);

/** His cube once the tick's hops have moved on, which is when all fights happen. It is `VOID` if he is off the board. */
export function fightCubeOf(before: SeenWorld, after: SeenWorld, character: Entity): number {
  if (before.has(character, before.Enemy) ? isRideOver(before) : !wasInPlay(before, after, character)) return VOID;
  return endsHop(before, after, character) ? cubeAhead(before, character) : firstCubeOf(before, after, character);
}

/** How much of his hop is left by then. */
export function fightTicksOf(before: SeenWorld, after: SeenWorld, character: Entity): number {
  const ticksLeft = before.Hop.ticksLeft[character];
  if (ticksLeft === 0) return after.Hop.ticksLeft[character];
  return wasStopped(before, after, character) ? ticksLeft : ticksLeft - 1;
}

export function wasDestroyedBy({ events }: SeenWorld, enemy: Entity, cause: number): boolean {
  for (const event of events.destroyed) if (event.enemy === enemy && event.cause === cause) return true;
  return false;
}
