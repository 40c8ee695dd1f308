import { type Entity, findAt, tryToShoot } from 'tickproof';
import { BITS, TICKS } from '../data.js';
import { boardOf, playersInPlay } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { layMine } from './changes.js';

function placeOf({ Position }: GameWorld, player: Entity): { x: number; y: number } {
  return { x: Position.x[player], y: Position.y[player] };
}

const POWERS: readonly { readonly bit: number; readonly use: (world: GameWorld, player: Entity) => void }[] = [
  {
    bit: BITS.ball,
    use: (world, player) => {
      const Flight = { direction: world.Hopper.nose[player], ticksLeft: TICKS.ballStep };
      world.spawn({ EnergyBall: {}, Flight, Owner: { player }, Position: placeOf(world, player) });
    },
  },
  { bit: BITS.mine, use: (world, player) => layMine(world, placeOf(world, player), player) },
  {
    bit: BITS.shield,
    use: ({ Hopper }, player) => {
      Hopper.shieldTicks[player] = TICKS.shield;
    },
  },
  {
    bit: BITS.speed,
    use: ({ state }) => {
      state.speedTicks = TICKS.speed;
    },
  },
];

export function wearOff({ Hopper, query, state }: GameWorld): void {
  if (state.speedTicks > 0) state.speedTicks -= 1;
  for (const player of query(Hopper)) {
    if (Hopper.shieldTicks[player] > 0) Hopper.shieldTicks[player] -= 1;
    if (Hopper.safeTicks[player] > 0) Hopper.safeTicks[player] -= 1;
  }
}

export function usePowers(world: GameWorld): void {
  const { Hop, Hopper, Controls, emit } = world;
  for (const player of playersInPlay(world)) {
    const pressed = Controls.pressed[player];
    if (pressed <= BITS.directions || Hop.frozenTicks[player] > 0) continue;
    let used = pressed & Hopper.powers[player];
    Hopper.powers[player] &= ~used;
    if (pressed & BITS.ball && tryToShoot(world, player)) used |= BITS.ball;
    for (const { bit, use } of POWERS) {
      if ((used & bit) === 0) continue;
      use(world, player);
      emit('used', { player, power: bit });
    }
  }
}

/** A pickup of a kind that he already holds stays where it is. */
export function collectPickups(world: GameWorld): void {
  const { Hopper, Pickup, Away, query, has, despawn, events, emit } = world;
  for (const { character, cube } of events.landed) {
    if (!has(character, Hopper) || has(character, Away)) continue;
    const { x, y } = boardOf(world).cubes[cube];
    const pickup = findAt(world, query(Pickup), x, y);
    if (pickup === 0 || Hopper.powers[character] & Pickup.power[pickup]) continue;
    Hopper.powers[character] |= Pickup.power[pickup];
    despawn(pickup);
    emit('collected', { player: character, power: Pickup.power[pickup] });
  }
}
