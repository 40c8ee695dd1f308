import type { Entity, Shape } from 'tickproof';
import { CAUSE, DIRECTIONS, PICKUPS, TICKS } from '../data.js';
import { boardOf, flownTicks, isStopped, kindOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { FROZEN_POSES, PLAYER_COLORS, PLAYER_POSES, SHIELD_COLORS, SHIELD_POSES } from './art/hopper.js';
import { ENEMY_SPRITES, MINE_SPRITES, PICKUP_SPRITES } from './art/sprites.js';
import type { Camera, Point } from './camera.js';
import { along, box, INK, label, oval, shifted, standing } from './shapes.js';
import { drawPlatform } from './terrain.js';
import { namesOf } from './wording.js';

const HOP_HEIGHT = 3;
const NOSE_GLYPHS = ['↖', '↗', '↙', '↘'];

/** How far something has dropped after so many ticks in the void. */
export function dropAfter(ticks: number): number {
  return 0.5 * ticks + 0.02 * ticks * ticks;
}

/** Where an entity is between columns and rows: on its cube, along a hop, or on the way home by platform. */
export function placeOf(world: SeenWorld, entity: Entity): Point {
  const { Position, Hop, Away, Player } = world;
  const from = { x: Position.x[entity], y: Position.y[entity] };
  if (Away.cause[entity] === CAUSE.platform) {
    const { cubes, starts } = boardOf(world);
    return along(from, cubes[starts[Player.index[entity]]], 1 - Away.ticksLeft[entity] / TICKS.ride);
  }
  const share = Away.cause[entity] === CAUSE.fall ? 1 : flownTicks(world, entity) / TICKS.hop;
  return along(from, shifted(from, Hop.x[entity], Hop.y[entity]), share);
}

/** Where a character's feet are in the scene. */
function feetOf(world: SeenWorld, camera: Camera, character: Entity): Point {
  const ground = camera.project(placeOf(world, character));
  return along(ground, ground, flownTicks(world, character) / TICKS.hop, HOP_HEIGHT);
}

/** Lets a figure's shapes slide between ticks while it is on its way. Over cubes that scroll tick by tick, it would shake. */
function sliding(world: SeenWorld, camera: Camera, entity: Entity, shapes: Shape[]): Shape[] {
  if (!camera.isFixed) return shapes;
  const { Away, Flight, has } = world;
  // One who stands may have been put there. One who comes back, and hops at once, does so under another id.
  const jump = flownTicks(world, entity) === 0 && !has(entity, Away) && !has(entity, Flight);
  const id = has(entity, Away) ? -entity : entity;
  return shapes.map((shape) => ({ ...shape, id, jump }));
}

function drawShadow(at: Point): Shape {
  return oval(shifted(at, 0, 0.9), 5, 1.5, INK.night, { opacity: 0.3, detail: true });
}

function drawEnemy(world: SeenWorld, camera: Camera, enemy: Entity): Shape[] {
  const { Hop } = world;
  const { tag, mark } = kindOf(world, enemy);
  const at = feetOf(world, camera, enemy);
  const body = standing(ENEMY_SPRITES[tag], at, { glyph: mark, flipX: Hop.x[enemy] < 0 });
  if (Hop.frozenTicks[enemy] === 0 && !isStopped(world, enemy)) return [body];
  return [box(shifted(at, -3, -4.5), 6, 6, INK.ice, { opacity: 0.55, glyph: '*' }), body];
}

function drawHopper(world: SeenWorld, at: Point, player: Entity): Shape[] {
  const { Player, Hopper, Hop, Away, has, tick } = world;
  const index = Player.index[player];
  const nose = DIRECTIONS[Hopper.nose[player]];
  const hue = Math.floor(tick / 4) % SHIELD_POSES.length;
  const isShielded = Hopper.shieldTicks[player] > 0;
  const poses = isShielded ? SHIELD_POSES[hue] : Hop.frozenTicks[player] > 0 ? FROZEN_POSES : PLAYER_POSES[index];
  const cause = Away.cause[player];
  if (has(player, Away) && cause !== CAUSE.fall && cause !== CAUSE.platform) {
    return [standing(poses.hit, at, { glyph: 'x_x' })];
  }
  const arrow = NOSE_GLYPHS[Hopper.nose[player]];
  const face = isShielded ? `(${index + 1})` : `${index + 1}`;
  const body = standing(nose.y < 0 ? poses.up : poses.down, at, {
    flipX: nose.x < 0,
    glyph: nose.x < 0 ? arrow + face : face + arrow,
    opacity: Hopper.safeTicks[player] % 12 >= 6 ? 0.4 : 1,
  });
  if (cause === CAUSE.platform) return [...drawPlatform(shifted(at, 0, 1), tick), body];
  return isShielded ? [oval(shifted(at, 0, -1.5), 9, 8, SHIELD_COLORS[hue], { opacity: 0.3 }), body] : [body];
}

/** The players who are dropping into the void, behind the cubes. */
export function drawFallers(world: SeenWorld, camera: Camera): Shape[] {
  const { Away, query } = world;
  return query(Away)
    .filter((player) => Away.cause[player] === CAUSE.fall && Away.ticksLeft[player] > 0)
    .filter((player) => camera.isInSight(placeOf(world, player)))
    .flatMap((player) => {
      const drop = dropAfter(TICKS.restart - Away.ticksLeft[player]);
      return sliding(world, camera, player, drawHopper(world, shifted(feetOf(world, camera, player), 0, drop), player));
    });
}

function isOnStage({ Player, Away }: SeenWorld, player: Entity): boolean {
  return Player.lives[player] > 0 && Away.cause[player] !== CAUSE.fall;
}

export function drawNames(world: SeenWorld, camera: Camera): Shape[] {
  const { Player, query } = world;
  const names = namesOf(world);
  return query(Player)
    .filter((player) => isOnStage(world, player) && camera.isInSight(placeOf(world, player)))
    .flatMap((player) => {
      const index = Player.index[player];
      const at = shifted(feetOf(world, camera, player), 0, -5.6);
      const plate = { background: INK.plate, size: 1.15 };
      const name = label(names[index], { x: at.x, y: Math.max(0.9, at.y) }, PLAYER_COLORS[index][2], plate);
      return sliding(world, camera, player, [name]);
    });
}

function drawBall(world: SeenWorld, camera: Camera, ball: Entity): Shape[] {
  const { Flight, Owner, Player } = world;
  const [color, , glow] = PLAYER_COLORS[Player.index[Owner.player[ball]]];
  const from = placeOf(world, ball);
  const { x, y } = DIRECTIONS[Flight.direction[ball]];
  const share = 1 - Flight.ticksLeft[ball] / TICKS.ballStep;
  const at = (back: number): Point => shifted(camera.project(along(from, shifted(from, x, y), share - back)), 0, -1.5);
  return [
    oval(at(0.55), 1.4, 1.4, color, { opacity: 0.4 }),
    oval(at(0.3), 2.2, 2.2, color, { opacity: 0.7 }),
    oval(at(0), 5, 5, glow, { opacity: 0.3, detail: true }),
    oval(at(0), 3.2, 3.2, color, { glyph: '@' }),
    oval(at(0), 1.4, 1.4, '#ffffff', { glyph: '@' }),
  ];
}

/** All that stands on the board or floats beside it, from back to front. */
export function drawFigures(world: SeenWorld, camera: Camera): Shape[] {
  const { Platform, Pickup, Mine, Lifetime, Enemy, Player, Flight, query, tick } = world;
  const inSight = (entities: readonly Entity[]): Entity[] =>
    entities.filter((one) => camera.isInSight(placeOf(world, one)));
  const groundOf = (entity: Entity): Point => camera.project(placeOf(world, entity));
  const characters = inSight([...query(Enemy), ...query(Player).filter((player) => isOnStage(world, player))]);
  const bob = Math.abs((tick % 60) - 30) / 75;
  return [
    ...inSight(query(Platform)).flatMap((platform) => drawPlatform(groundOf(platform), tick)),
    ...inSight(query(Pickup)).flatMap((pickup) => {
      const at = groundOf(pickup);
      const rows = PICKUPS.filter(({ bit }) => bit === Pickup.power[pickup]);
      return [
        oval(shifted(at, 0, -1), 6, 6, '#ffffff', { opacity: 0.15 + bob / 4, detail: true }),
        ...rows.map(({ name, mark }) => standing(PICKUP_SPRITES[name], shifted(at, 0, -bob), { glyph: mark })),
      ];
    }),
    ...inSight(query(Mine)).map((mine) =>
      standing(MINE_SPRITES[Lifetime.ticksLeft[mine] % 20 < 12 ? 1 : 0], groundOf(mine), { glyph: '!' }),
    ),
    ...characters.filter((character) => flownTicks(world, character) === 0).map((one) => drawShadow(groundOf(one))),
    ...characters
      .sort((one, other) => placeOf(world, one).y - placeOf(world, other).y)
      .flatMap((character) => {
        const shapes = world.has(character, Enemy)
          ? drawEnemy(world, camera, character)
          : drawHopper(world, feetOf(world, camera, character), character);
        return sliding(world, camera, character, shapes);
      }),
    ...inSight(query(Flight)).flatMap((ball) => sliding(world, camera, ball, drawBall(world, camera, ball))),
  ];
}
