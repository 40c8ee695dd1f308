import { countUnfinished } from 'tickproof';
import { ENDING, ENEMIES, FIRST_NOSE, LIVES, PICKUPS, POINTS, TICKS } from '../data.js';
import { boardOf, levelOf, tilesOf } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { scheduleArrival, spawnEnemy } from './arrivals.js';
import { pay, putOn } from './changes.js';

export function setup(world: GameWorld): void {
  const { spawn, data } = world;
  for (let index = 0; index < data.hoppers; index++) {
    spawn({ Player: { index }, Position: {}, Shooter: { reloadTicks: TICKS.ballRecharge } });
  }
  startLevel(world);
}

/** Reuses the last level's tiles, since an id is not free again until the next tick. */
function layTiles(world: GameWorld): void {
  const { spawn, despawn, add } = world;
  const { cubes } = boardOf(world);
  const old = tilesOf(world);
  for (const spare of old.slice(cubes.length)) despawn(spare);
  for (let count = old.length; count < cubes.length; count++) spawn({ TileColor: {} });
  for (const [cube, tile] of tilesOf(world).entries()) {
    add(tile, { Position: { x: cubes[cube].x, y: cubes[cube].y }, TileColor: { value: 0 }, Paid: { bits: 0 } });
  }
}

function startLevel(world: GameWorld): void {
  const { Position, Player, TileColor, Away, query, not, spawn, despawn, add, remove, state } = world;
  const { cubes, platforms, starts } = boardOf(world);
  for (const leftover of query(Position, not(Player), not(TileColor))) despawn(leftover);
  layTiles(world);
  for (const { x, y } of platforms) spawn({ Platform: {}, Position: { x, y } });
  for (const [cube, { mark, x, y }] of cubes.entries()) {
    const pickup = PICKUPS.find((row) => row.mark === mark);
    if (pickup) spawn({ Pickup: { power: pickup.bit }, Position: { x, y } });
    const enemy = ENEMIES.find((row) => row.mark === mark);
    if (enemy) spawnEnemy(world, enemy, cube);
  }
  for (const player of query(Player)) {
    remove(player, Away);
    add(player, {
      Player: { lives: LIVES },
      Hop: { ticksLeft: 0, frozenTicks: 0 },
      Controls: { kept: 0 },
      Hopper: { nose: FIRST_NOSE, shieldTicks: 0, safeTicks: 0, restTicks: 0 },
    });
    putOn(world, player, starts[Player.index[player]]);
  }
  state.levelStartTick = world.tick;
  state.speedTicks = 0;
  scheduleArrival(world);
}

function end({ Player, query, state }: GameWorld, ending: number): void {
  const [first, second = -1] = query(Player).map((player) => Player.score[player]);
  state.ending = ending;
  state.winner = first === second ? 0 : first > second ? 1 : 2;
}

/** Whoever painted or switched in the tick that leaves no cube unfinished has finished the last one. */
export function finishLevel(world: GameWorld): void {
  const { events, state, data } = world;
  if (events.painted.length + events.switched.length === 0) return;
  if (countUnfinished(world, levelOf(world).finalColor) > 0) return;
  const finishers = new Set([...events.painted, ...events.switched].map(({ player }) => player));
  for (const player of finishers) pay(world, player, POINTS.lastCube);
  if (state.level === data.levels.length) {
    end(world, ENDING.won);
  } else {
    state.level += 1;
    startLevel(world);
  }
}

export function loseGame(world: GameWorld): void {
  const { Player, query, state } = world;
  for (const player of query(Player)) if (Player.lives[player] > 0) return;
  if (state.ending === 0) end(world, ENDING.lost);
}
