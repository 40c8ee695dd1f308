import { countUnfinished, type Entity, type Properties } from 'tickproof';
import { VOID } from './board/board.js';
import { BITS, CAUSE, ENEMIES, LIVES, MOST_PICKUPS, PICKUPS, POINTS, TICKS } from './data.js';
import { boardOf, cubeOf, isClear, kindOf, levelOf, playersInPlay, tilesOf } from './lookups.js';
import type { SeenWorld, schema } from './schema.js';

type Claim = (world: SeenWorld) => boolean;
type StepClaim = (before: SeenWorld, after: SeenWorld) => boolean;

function hasMoved(before: SeenWorld, after: SeenWorld, entity: Entity): boolean {
  return (
    before.Position.x[entity] !== after.Position.x[entity] || before.Position.y[entity] !== after.Position.y[entity]
  );
}

function isTogether({ Position }: SeenWorld, one: Entity, other: Entity): boolean {
  return Position.x[one] === Position.x[other] && Position.y[one] === Position.y[other];
}

/** A claim about each player, over the ticks that stay in one level. */
function ofEachPlayer(claim: (before: SeenWorld, after: SeenWorld, player: Entity) => boolean): StepClaim {
  return (before, after) =>
    before.state.level !== after.state.level ||
    after.query(after.Player).every((player) => claim(before, after, player));
}

/** Whether there are no more of something than may arrive, unless the board began with more. */
function isWithinLimit(world: SeenWorld, count: number, limit: number, rows: readonly { mark: string }[]): boolean {
  return (
    count <= limit || count <= boardOf(world).cubes.filter((cube) => rows.some(({ mark }) => mark === cube.mark)).length
  );
}

const always: Record<string, Claim> = {
  'characters in play stand on cubes': (world) =>
    world.query(world.Hop, world.not(world.Away)).every((character) => cubeOf(world, character) !== VOID),
  'two players never share a cube': (world) => {
    const players = playersInPlay(world);
    return players.length < 2 || !isTogether(world, players[0], players[1]);
  },
  'an enemy spares only a player who is safe': (world) => {
    const enemies = world.query(world.Enemy);
    return playersInPlay(world).every(
      (player) =>
        world.Hopper.safeTicks[player] > 0 ||
        isClear(world, player) ||
        enemies.every((enemy) => !isTogether(world, player, enemy) || isClear(world, enemy)),
    );
  },
  'lives stay within 0 to 4, and a player with none is out': ({ Player, Away, query, has }) =>
    query(Player).every((player) => Player.lives[player] <= LIVES && (Player.lives[player] > 0 || has(player, Away))),
  'enemies and pickups keep to their limits': (world) =>
    isWithinLimit(world, world.query(world.Enemy).length, world.data.pace.mostEnemies, ENEMIES) &&
    isWithinLimit(world, world.query(world.Pickup).length, MOST_PICKUPS, PICKUPS),
  'a level goes on only while a cube is unfinished': (world) =>
    world.events.landed.length === 0 ||
    world.state.ending !== 0 ||
    countUnfinished(world, levelOf(world).finalColor) > 0,
  'the higher score wins': ({ Player, query, state }) => {
    if (state.ending === 0) return state.winner === 0;
    const scores = query(Player).map((player) => Player.score[player]);
    const best = Math.max(...scores);
    return state.winner === (scores[0] === scores[1] ? 0 : scores.indexOf(best) + 1);
  },
  'the machine never hops into the void': ({ Player, events, options }) =>
    options.mode !== 'machine' ||
    events.died.every(({ player, cause }) => cause !== CAUSE.fall || Player.index[player] === 0),
};

const steps: Record<string, StepClaim> = {
  'a score never falls': (before, after) =>
    after.query(after.Player).every((player) => after.Player.score[player] >= before.Player.score[player]),
  'a cube pays a player once for each colour': ofEachPlayer((before, after, player) => {
    const { scored, painted } = after.events;
    const payments = scored.filter((paid) => paid.player === player && paid.points <= POINTS.finished);
    if (after.events.landed.length === 0) return payments.length === 0;
    const tiles = tilesOf(after);
    if (tiles.some((tile) => before.Paid.bits[tile] & ~after.Paid.bits[tile])) return false;
    const isNew = (tile: Entity): boolean => after.Paid.bits[tile] > before.Paid.bits[tile];
    return payments.length === painted.filter((one) => one.player === player && isNew(tiles[one.cube])).length;
  }),
  'lives go one at a time, and come back only with a new level': ofEachPlayer((before, after, player) => {
    const lost = before.Player.lives[player] - after.Player.lives[player];
    return lost === 0 || (lost === 1 && before.Player.lives[player] > 0 && before.Away.ticksLeft[player] <= 1);
  }),
  'a safe or shielded player loses a life only by falling': ofEachPlayer(
    ({ Player, Hopper }, after, player) =>
      after.Player.lives[player] === Player.lives[player] ||
      (Hopper.safeTicks[player] <= 1 && Hopper.shieldTicks[player] <= 1) ||
      after.Away.cause[player] === CAUSE.fall,
  ),
  'a player in play moves only at the end of a hop': ofEachPlayer(
    (before, after, player) =>
      !hasMoved(before, after, player) || before.Hop.ticksLeft[player] === 1 || before.has(player, before.Away),
  ),
  'a frozen player stays on his cube': ofEachPlayer(
    (before, after, player) => before.Hop.frozenTicks[player] === 0 || after.Hop.ticksLeft[player] === 0,
  ),
  'the ball takes its full time to recharge': ofEachPlayer((before, after, player) => {
    const left = Math.max(0, before.Shooter.cooldownTicks[player] - 1);
    const hasFired = after.events.used.some((use) => use.player === player && use.power === BITS.ball);
    return hasFired
      ? left === 0 && after.Shooter.cooldownTicks[player] === TICKS.ballRecharge
      : after.Shooter.cooldownTicks[player] === left;
  }),
  'colours change only when a character lands or arrives': (before, after) =>
    after.events.landed.length + after.events.unpainted.length > 0 ||
    tilesOf(after).every((tile) => after.TileColor.value[tile] === before.TileColor.value[tile]),
  'Ultra Speed holds enemies still and keeps new ones out': (before, after) =>
    after.state.speedTicks === 0 ||
    after.query(after.Enemy).every((enemy) => before.has(enemy, before.Enemy) && !hasMoved(before, after, enemy)),
  'a snake never falls unless it is lured': (before, { events }) =>
    events.destroyed.every(({ enemy, cause }) => cause !== CAUSE.fall || kindOf(before, enemy).steps !== undefined),
  'mines and shields never destroy a Normal Snake': ({ NormalSnake, has }, { events }) =>
    events.destroyed.every(
      ({ enemy, cause }) => !has(enemy, NormalSnake) || (cause !== CAUSE.mine && cause !== CAUSE.shield),
    ),
  'the next level starts unpainted, with everyone in play on 4 lives': (before, after) =>
    after.state.level === before.state.level ||
    (after.state.level === before.state.level + 1 &&
      countUnfinished(after, 1) === boardOf(after).cubes.length &&
      playersInPlay(after).filter((player) => after.Player.lives[player] === LIVES).length === after.data.hoppers),
};

const destroyedBy =
  (cause: number): Claim =>
  ({ events }) =>
    events.destroyed.some((event) => event.cause === cause);
const diedOf =
  (cause: number): Claim =>
  ({ events }) =>
    events.died.some((event) => event.cause === cause);

const sometimes: Record<string, Claim> = {
  'a ball destroys an enemy': destroyedBy(CAUSE.ball),
  'a ball hits the rival': diedOf(CAUSE.ball),
  'a mine destroys an enemy': destroyedBy(CAUSE.mine),
  'a mine hits a player': diedOf(CAUSE.mine),
  'a shield destroys an enemy': destroyedBy(CAUSE.shield),
  'a shield saves a player from a Normal Snake': ({ events }) =>
    events.absorbed.some(({ cause }) => cause === CAUSE.armoredEnemy),
  'Ultra Speed freezes an enemy': ({ Enemy, query, state }) => state.speedTicks > 0 && query(Enemy).length > 0,
  'a Mega Jump moves a player': ({ events }) => events.jumped.length > 0,
  'a Color Platform destroys an enemy': destroyedBy(CAUSE.platform),
  'a snake is lured off': destroyedBy(CAUSE.lure),
  'a Switch is pulled': ({ events }) => events.switched.length > 0,
  'a player falls': diedOf(CAUSE.fall),
  'a Normal Snake catches a player': diedOf(CAUSE.armoredEnemy),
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

export const properties: Properties<typeof schema> = { always, steps, sometimes };
