// Small games made from tables, and a search of them that shares no code with the solver or the engine.
import { defineGame, defineSchema } from 'tickproof';

/** From each place, each input leads somewhere. A rare rule forks on the tick, or on the last player's press. */
export interface Table {
  readonly players: number;
  readonly rules: readonly (readonly { to: number; other: number; fork: 'tick' | 'press' | undefined }[])[];
  /** The place that `always` forbids. */
  readonly forbidden?: number;
}

export const [WON, LOST] = [1, 2];
export const PERIOD = 3;
const schema = defineSchema({ actions: ['a'], state: { place: 0 } });

function next({ rules }: Table, place: number, input: number, tick: () => number, isPressed: () => boolean): number {
  const { to, other, fork } = rules[place][input];
  if (fork === undefined) return to;
  return (fork === 'tick' ? tick() % PERIOD === 0 : isPressed()) ? other : to;
}

export const gameOf = (table: Table) =>
  defineGame({
    name: 'table',
    schema,
    ticksPerSecond: 1,
    players: table.players,
    setup: () => {},
    systems: [
      function follow(world) {
        const { state, input } = world;
        let held = 0;
        for (let player = 0; player < table.players; player++) if (input.held('a', player)) held |= 1 << player;
        const isPressed = () => input.pressed('a', table.players - 1);
        state.place = next(table, state.place, held, () => world.tick, isPressed);
      },
    ],
    outcome: ({ state }) => (state.place === WON ? 'won' : state.place === LOST ? 'lost' : undefined),
    properties: { always: { allowed: ({ state }) => state.place !== table.forbidden } },
  });

/** Tells all states apart by place, phase of the clock and last input, and only afterwards leaves out what was not read. */
export function searchPlainly(table: Table) {
  const reads = { tick: false, input: false };
  const states = [{ place: 0, tick: 0, last: 0, targets: [] as number[] }];
  const indexes = new Map([['0 0 0', 0]]);
  for (const state of states) {
    if (state.place === WON || state.place === LOST) continue;
    const tick = state.tick + 1;
    for (let last = 0; last < 1 << table.players; last++) {
      const readTick = () => {
        reads.tick = true;
        return tick;
      };
      const readPress = () => {
        reads.input = true;
        return (last & ~state.last) >> (table.players - 1) === 1;
      };
      const place = next(table, state.place, last, readTick, readPress);
      const key = `${place} ${tick % PERIOD} ${last}`;
      if (!indexes.has(key)) indexes.set(key, states.push({ place, tick, last, targets: [] }) - 1);
      state.targets.push(indexes.get(key));
    }
  }
  const canWin = states.map(({ place }) => place === WON);
  for (const _ of states) {
    for (const [index, { targets }] of states.entries()) canWin[index] ||= targets.some((target) => canWin[target]);
  }
  const count = (some) =>
    new Set(some.map(({ place, tick, last }) => `${place} ${reads.tick && tick % PERIOD} ${reads.input && last}`)).size;
  const stuck = states.filter((_, index) => !canWin[index]);
  return {
    reads,
    states: count(states),
    stuck: count(stuck),
    ticksToStuck: stuck[0]?.tick,
    ticksTo: (place: number) => states.find((state) => state.place === place)?.tick,
  };
}
