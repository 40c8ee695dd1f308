import type { Entity } from 'tickproof';
import { boardOf, cubeOf, tilesOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { colorOf, finalColorOf, isAround } from './board.js';
import { eventOf, type Landing, newOnes, wasDestroyedBy } from './changes.js';
import { ofEach, type StepClaim, withinLevel } from './claims.js';
import { CAUSE, POINTS } from './manual.js';

const isPlayers = ({ Player, has }: SeenWorld, { character }: Landing): boolean => has(character, Player);

const pullsSwitch = (before: SeenWorld, landing: Landing): boolean =>
  isPlayers(before, landing) && boardOf(before).cubes[landing.cube].mark === 'W';

function unpaints({ MegaBall, FreezeSnake, Enemy, has }: SeenWorld, after: SeenWorld, { character }: Landing): boolean {
  if (has(character, MegaBall)) return true;
  return (
    has(character, FreezeSnake) && Enemy.hops[character] % 2 === 0 && !wasDestroyedBy(after, character, CAUSE.lure)
  );
}

const newMegaBalls = (before: SeenWorld, after: SeenWorld): Entity[] =>
  newOnes(before, after, 'Enemy').filter((enemy) => after.has(enemy, after.MegaBall));

/** How many things acted on a cube's colour in the tick. Each rule answers for the cubes on which it acted alone. */
function actsOn(before: SeenWorld, after: SeenWorld, cube: number): number {
  const { cubes } = boardOf(before);
  let acts = 0;
  for (const landing of after.events.landed) {
    if (landing.cube === cube && (isPlayers(before, landing) || unpaints(before, after, landing))) acts++;
    if (pullsSwitch(before, landing) && isAround(cubes[landing.cube], cubes[cube])) acts++;
  }
  return acts + newMegaBalls(before, after).filter((ball) => cubeOf(after, ball) === cube).length;
}

function hasUnpainted(before: SeenWorld, after: SeenWorld, enemy: Entity, cube: number): boolean {
  if (actsOn(before, after, cube) > 1) return true;
  const isReported = after.events.unpainted.some((event) => event.enemy === enemy && event.cube === cube);
  return colorOf(after, cube) === 0 && isReported === colorOf(before, cube) > 0;
}

/** The bit of `Paid` for a player and a colour. */
const paidBit = ({ Player }: SeenWorld, player: Entity, isFinal: boolean): number =>
  (isFinal ? 2 : 1) << (2 * Player.index[player]);

function pointsForPaint(before: SeenWorld, after: SeenWorld, player: Entity): number {
  let points = 0;
  for (const tile of tilesOf(after)) {
    const gained = after.Paid.bits[tile] & ~before.Paid.bits[tile];
    if (gained & paidBit(after, player, false)) points += POINTS.middle;
    if (gained & paidBit(after, player, true)) points += POINTS.finished;
  }
  return points;
}

function pointsForDeeds(before: SeenWorld, { events, state, outcome }: SeenWorld, player: Entity): number {
  let points = 0;
  for (const { by, cause } of events.destroyed)
    if (by === player) points += cause === CAUSE.lure ? POINTS.lure : POINTS.enemy;
  for (const { player: rival } of events.died)
    if (rival !== player && events.attacked.some((attack) => attack.player === rival && attack.by === player))
      points += POINTS.rival;
  const isLevelOver = state.level !== before.state.level || outcome === 'won';
  if (isLevelOver && (eventOf(events.painted, player) || eventOf(events.switched, player))) points += POINTS.lastCube;
  return points;
}

/** A claim about each landing of a tick. */
const ofEachLanding = (claim: (before: SeenWorld, after: SeenWorld, landing: Landing) => boolean): StepClaim =>
  withinLevel((before, after) => {
    for (const landing of after.events.landed) if (!claim(before, after, landing)) return false;
    return true;
  });

export const painting: Record<string, StepClaim> = {
  "a player's landing advances the cube's colour, up to the final one": ofEachLanding((before, after, landing) => {
    const { character, cube } = landing;
    if (!isPlayers(before, landing) || actsOn(before, after, cube) > 1) return true;
    const [color, final] = [colorOf(before, cube), finalColorOf(before)];
    const isReported = after.events.painted.some((event) => event.player === character && event.cube === cube);
    if (color >= final) return !isReported && colorOf(after, cube) === color;
    const tile = tilesOf(after)[cube];
    const paid = before.Paid.bits[tile] | paidBit(after, character, color + 1 === final);
    return isReported && colorOf(after, cube) === color + 1 && after.Paid.bits[tile] === paid;
  }),

  'a Switch swaps the six cubes around it': ofEachLanding((before, after, landing) => {
    const { character, cube } = landing;
    const isReported = after.events.switched.some((event) => event.player === character && event.cube === cube);
    if (!pullsSwitch(before, landing)) return !isReported;
    const [{ cubes }, final] = [boardOf(before), finalColorOf(before)];
    const isSwapped = (near: number): boolean =>
      actsOn(before, after, near) > 1 || colorOf(after, near) === (colorOf(before, near) === final ? 0 : final);
    return isReported && cubes.every((spot, near) => !isAround(spot, cubes[cube]) || isSwapped(near));
  }),

  'a Mega Ball unpaints each cube that it visits, and a Freeze Snake that of every second hop': withinLevel(
    (before, after) => {
      for (const landing of after.events.landed)
        if (unpaints(before, after, landing) && !hasUnpainted(before, after, landing.character, landing.cube))
          return false;
      for (const enemy of newOnes(before, after, 'Enemy'))
        if (after.has(enemy, after.MegaBall) && !hasUnpainted(before, after, enemy, cubeOf(after, enemy))) return false;
      return true;
    },
  ),

  'colours change only when a character lands or arrives': withinLevel((before, after) => {
    const tiles = tilesOf(after);
    const [earlier, now] = [before.TileColor.value, after.TileColor.value];
    for (let cube = 0; cube < tiles.length; cube++)
      if (now[tiles[cube]] !== earlier[tiles[cube]] && actsOn(before, after, cube) === 0) return false;
    return true;
  }),

  'a score never falls': (before, after) =>
    after.query(after.Player).every((player) => after.Player.score[player] >= before.Player.score[player]),

  'a cube pays a player once for each colour': ofEach('Player', (before, after, player) => {
    const { scored, painted, landed } = after.events;
    if (scored.length + landed.length === 0) return true;
    const payments = scored.filter((paid) => paid.player === player && paid.points <= POINTS.finished);
    const tiles = tilesOf(after);
    if (tiles.some((tile) => before.Paid.bits[tile] & ~after.Paid.bits[tile])) return false;
    const own = paidBit(after, player, false) | paidBit(after, player, true);
    const isNew = (tile: Entity): boolean => (after.Paid.bits[tile] & ~before.Paid.bits[tile] & own) !== 0;
    return payments.length === painted.filter((one) => one.player === player && isNew(tiles[one.cube])).length;
  }),

  'a score grows by the points in the table, and by no others': (before, after) => {
    const { scored, painted, destroyed, died, switched } = after.events;
    const isQuiet = scored.length + painted.length + destroyed.length + died.length + switched.length === 0;
    for (const player of after.query(after.Player)) {
      const gain = after.Player.score[player] - before.Player.score[player];
      if (isQuiet && gain === 0) continue;
      const reported = scored.reduce((sum, event) => sum + (event.player === player ? event.points : 0), 0);
      const forPaint = gain - pointsForDeeds(before, after, player);
      // A new level has wiped the record of what his landings were paid.
      const isRight =
        before.state.level === after.state.level
          ? forPaint === pointsForPaint(before, after, player)
          : forPaint >= 0 && forPaint <= POINTS.finished * painted.length;
      if (!isRight || reported !== gain) return false;
    }
    return true;
  },
};
