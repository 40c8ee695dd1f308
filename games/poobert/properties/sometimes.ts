import { cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import type { Claim } from './claims.js';
import { CAUSE, TICKS } from './manual.js';

const destroyedBy =
  (cause: number): Claim =>
  ({ events }) =>
    events.destroyed.some((event) => event.cause === cause);
const diedOf =
  (cause: number): Claim =>
  ({ events }) =>
    events.died.some((event) => event.cause === cause);

export const sometimes: Record<string, Claim> = {
  'a ball destroys an enemy': destroyedBy(CAUSE.ball),
  'a ball hits the rival': diedOf(CAUSE.ball),
  'a mine destroys an enemy': destroyedBy(CAUSE.mine),
  'a mine hits a player': diedOf(CAUSE.mine),
  'a shield destroys an enemy': destroyedBy(CAUSE.shield),
  'a shield saves a player from a Normal Snake': ({ events }) =>
    events.absorbed.some(({ cause }) => cause === CAUSE.normalSnake),
  'Ultra Speed freezes an enemy': ({ Enemy, query, state }) => state.speedTicks > 0 && query(Enemy).length > 0,
  'a Mega Jump moves a player': ({ events }) => events.jumped.length > 0,
  'a Color Platform destroys an enemy': destroyedBy(CAUSE.platform),
  'a snake is lured off': destroyedBy(CAUSE.lure),
  'a Switch is pulled': ({ events }) => events.switched.length > 0,
  'a player falls': diedOf(CAUSE.fall),
  'a Normal Snake catches a player': diedOf(CAUSE.normalSnake),
  'poison costs a life': diedOf(CAUSE.poison),
  'ice freezes a player': ({ Player, has, events }) => events.frozen.some(({ character }) => has(character, Player)),
  'ice freezes an enemy': ({ Enemy, has, events }) => events.frozen.some(({ character }) => has(character, Enemy)),
  'a Freeze Snake unpaints a cube': ({ FreezeSnake, has, events }) =>
    events.unpainted.some(({ enemy }) => has(enemy, FreezeSnake)),
  'a Mega Ball unpaints a cube': ({ MegaBall, has, events }) =>
    events.unpainted.some(({ enemy }) => has(enemy, MegaBall)),
  'Ugg leaves a mine': (world) => leavesMine(world, 'Ugg'),
  'Wrongway leaves a mine': (world) => leavesMine(world, 'Wrongway'),
  'the last level is reached': ({ state }) => state.level === 5,
};

function leavesMine(world: SeenWorld, tag: 'Ugg' | 'Wrongway'): boolean {
  const { Mine, Lifetime, query, has, events } = world;
  return events.landed.some(
    ({ character, from }) =>
      has(character, world[tag]) &&
      query(Mine).some((mine) => Lifetime.ticksLeft[mine] === TICKS.mine && cubeOf(world, mine) === from),
  );
}
