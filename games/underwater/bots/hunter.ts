// The hunter wants a falling crate, or else to be level with an enemy. It tries that move against a forecast of what is
// near, and takes the least dangerous other move if it would be hit. It fires only shots that it expects to land.
import { type Action, clamp, type Entity } from 'tickproof';
import { BONUSES, DROP, HERO, NO_BONUS, SEA } from '../data.js';
import type { SeenWorld, schema } from '../schema.js';

interface Move {
  readonly heading: number;
  /** How many strokes in a row it starts with. */
  readonly strokes: number;
}

const MOVES: readonly Move[] = [0, 1, 3].flatMap((strokes) => [0, -1, 1].map((heading) => ({ heading, strokes })));
const FORECAST_TICKS = [3, 9, 16, 24, 34];
/** Nothing farther away along an axis can touch him within the forecast. */
const HORIZON = 260;
/** The room that he keeps between hit boxes. */
const MARGIN = 14;
const DEEPEST = SEA.height - 50;
const LONGEST_FLIGHT_TICKS = 90;
/** He starts to dodge this long before he can be hurt again. */
const WARNING_TICKS = 20;
/** How far he likes to be from his prey. */
const RANGE = { near: 170, far: 330 };

export function hunter(world: SeenWorld): Action<typeof schema>[] {
  const { Hero, Diver, Enemy, Facing, Shooter, single, query, input } = world;
  const hero = single(Hero);
  const enemies = query(Enemy);
  const threats = findThreats(world, hero);
  const wish = chooseCrate(world, hero) ?? chooseEnemy(world, hero, enemies);
  const { heading, strokes } = safestMove(world, hero, threats, wish);
  const aim = Shooter.cooldownTicks[hero] <= 1 ? chooseAim(world, hero, enemies) : 0;

  const actions: Action<typeof schema>[] = [];
  // He fires the way he faces, so a shot overrules his heading for one tick.
  const turn = aim !== 0 && (heading !== 0 || aim !== Facing.x[hero]) ? aim : heading;
  if (turn !== 0) actions.push(turn < 0 ? 'left' : 'right');
  if (strokes > 0 && risingTicks(Diver.strokeTicksLeft[hero]) === 0 && !input.held('swim')) actions.push('swim');
  if (aim !== 0) actions.push('fire');
  return actions;
}

function risingTicks(strokeTicksLeft: number): number {
  return Math.max(0, strokeTicksLeft - 1 - (HERO.strokeRepeatTicks - HERO.strokeTicks));
}

/** Folds a coordinate back between 0 and `edge`, as a bounce does. */
function bounced(value: number, edge: number): number {
  return value > edge ? Math.abs(2 * edge - value) : Math.abs(value);
}

function chooseCrate({ Crate, Position, Bonus, query }: SeenWorld, hero: Entity): Move | undefined {
  for (const crate of query(Crate)) {
    const across = Position.x[crate] - Position.x[hero];
    const ticksToMeet = (Position.y[hero] + HERO.hitbox.height - Position.y[crate]) / (DROP.speed - HERO.sinkSpeed);
    if (Math.abs(across) > BONUSES[Bonus.kind[hero]].speed * ticksToMeet) continue;
    return { heading: Math.abs(across) > HERO.hitbox.width / 3 ? Math.sign(across) : 0, strokes: 0 };
  }
  return undefined;
}

/** How long a shot fired now takes to reach the target's x. */
function flightTicks({ Position, Velocity, Bonus }: SeenWorld, hero: Entity, target: Entity): number {
  const across = Position.x[target] - Position.x[hero];
  const closingSpeed = BONUSES[Bonus.kind[hero]].shotSpeed - Math.sign(across) * Velocity.x[target];
  return Math.max(0, Math.abs(across) - 2 * HERO.muzzle) / closingSpeed;
}

/** How far below the hero the target will be after some ticks. */
function depthBelow(world: SeenWorld, hero: Entity, target: Entity, ticks: number): number {
  const { Position, Velocity, Gravity, Chasing, has } = world;
  const down = Position.y[target] - Position.y[hero];
  if (has(target, Chasing)) return down - clamp(down, -ticks, ticks);
  return (
    bounced(Position.y[target] + (Velocity.y[target] + Gravity.step[target]) * ticks, SEA.height) - Position.y[hero]
  );
}

function chooseEnemy(world: SeenWorld, hero: Entity, enemies: readonly Entity[]): Move {
  const { Position } = world;
  let [leastEffort, across, down] = [Number.POSITIVE_INFINITY, 0, 0];
  for (const enemy of enemies) {
    const ticks = flightTicks(world, hero, enemy);
    const depth = depthBelow(world, hero, enemy, ticks);
    // He rises faster than he sinks.
    const effort = ticks + (depth > 0 ? depth : -depth / 3);
    if (effort >= leastEffort) continue;
    leastEffort = effort;
    across = Position.x[enemy] - Position.x[hero];
    down = depth;
  }
  const approach = Math.abs(across) > RANGE.far ? 1 : Math.abs(across) < RANGE.near ? -1 : 0;
  const heading = approach * Math.sign(across);
  const roomAhead = heading < 0 ? Position.x[hero] : SEA.width - Position.x[hero];
  const shouldRise = down < -BONUSES[NO_BONUS].strokeRise / 2 && Position.y[hero] > HERO.start.y;
  return { heading: roomAhead > HERO.hitbox.width ? heading : 0, strokes: Number(shouldRise) };
}

/** The side on which a shot would land, or 0. */
function chooseAim(world: SeenWorld, hero: Entity, enemies: readonly Entity[]): number {
  const { Position, Hitbox, Bonus, Mine, query } = world;
  for (const target of BONUSES[Bonus.kind[hero]].pierces ? [...enemies, ...query(Mine)] : enemies) {
    const ticks = flightTicks(world, hero, target);
    if (ticks > LONGEST_FLIGHT_TICKS) continue;
    if (Math.abs(depthBelow(world, hero, target, ticks)) > Hitbox.height[target] / 2) continue;
    return Position.x[target] < Position.x[hero] ? -1 : 1;
  }
  return 0;
}

function findThreats({ Position, Hitbox, Hero, Shot, Crate, query, not }: SeenWorld, hero: Entity): Entity[] {
  return query(Hitbox, not(Hero), not(Shot), not(Crate)).filter(
    (other) =>
      Math.abs(Position.x[other] - Position.x[hero]) < HORIZON &&
      Math.abs(Position.y[other] - Position.y[hero]) < HORIZON,
  );
}

function safestMove(world: SeenWorld, hero: Entity, threats: readonly Entity[], wish: Move): Move {
  let best = wish;
  let leastDanger = dangerOf(world, hero, threats, wish);
  for (const move of MOVES) {
    if (leastDanger === 0) break;
    const danger = dangerOf(world, hero, threats, move);
    if (danger >= leastDanger) continue;
    best = move;
    leastDanger = danger;
  }
  return best;
}

/** Sums how deep the move takes him into the floor and into threats. What comes sooner weighs more. */
function dangerOf(world: SeenWorld, hero: Entity, threats: readonly Entity[], { heading, strokes }: Move): number {
  const { Position, Velocity, Gravity, Hitbox, Diver, Bonus } = world;
  const { speed, strokeRise } = BONUSES[Bonus.kind[hero]];
  const rising = risingTicks(Diver.strokeTicksLeft[hero]) + strokes * HERO.strokeTicks;
  let danger = 0;
  for (const ticks of FORECAST_TICKS) {
    const risen = Math.min(ticks, rising);
    const x = clamp(Position.x[hero] + heading * speed * ticks, 0, SEA.width);
    const y =
      Math.max(0, Position.y[hero] - (risen * strokeRise) / HERO.strokeTicks) + (ticks - risen) * HERO.sinkSpeed;
    danger += Math.max(0, y - DEEPEST) / ticks;
    if (ticks + WARNING_TICKS < Diver.safeTicksLeft[hero]) continue;
    for (const threat of threats) {
      const across = Math.abs(bounced(Position.x[threat] + Velocity.x[threat] * ticks, SEA.width) - x);
      const overlapX = (HERO.hitbox.width + Hitbox.width[threat]) / 2 + MARGIN - across;
      if (overlapX <= 0) continue;
      const threatY = Position.y[threat] + (Velocity.y[threat] + Gravity.step[threat]) * ticks;
      const overlapY =
        (HERO.hitbox.height + Hitbox.height[threat]) / 2 + MARGIN - Math.abs(bounced(threatY, SEA.height) - y);
      if (overlapY > 0) danger += Math.min(overlapX, overlapY) / ticks;
    }
  }
  return danger;
}
