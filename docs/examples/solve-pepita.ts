// Pepita as a puzzle: tickproof solve solve-pepita.ts --hints --sweep map
// The rules are the built-in game's, so a way that is found here replays there.
import { defineGame, type ReadonlyWorld } from 'tickproof';
import { pepita } from 'tickproof/games';

type Seen = ReadonlyWorld<typeof pepita.schema>;

/** Only one direction counts in a tick, and holding a key can only spoil its next press. */
const FLIGHTS = [[], ['left'], ['right'], ['up'], ['down']];
const WITH_MEALS = [...FLIGHTS, ...FLIGHTS.map((flight) => [...flight, 'eat'])];

const endTickOf = ({ state }: Seen): number => state.wonAtTick || state.lostAtTick;

/** Leaves out what only the view and the score read: her last move, her last meal, and the counts of each. */
function key(world: Seen): number[] {
  const { Position, Energy, query, state, tick } = world;
  const items = [Math.sign(state.wonAtTick), endTickOf(world) ? tick - endTickOf(world) : -1];
  for (const entity of query(Energy)) items.push(Position.x[entity], Position.y[entity], Energy.value[entity]);
  return items;
}

/** A tick takes her one cell, and every 48th one more. Two flights the same way need a release between them. */
function ticksToWin(world: Seen): number {
  const { Position, Pepita, single, state, data, tick } = world;
  if (state.lostAtTick > 0) return Infinity;
  if (state.wonAtTick > 0) return state.wonAtTick + data.phase.farewellTicks - tick;
  const her = single(Pepita);
  const { width, nest } = data.board;
  const cells = data.terrain.cellsToNest[Position.x[her] + Position.y[her] * width] ?? 0;
  const oneWay = Math.max(Math.abs(nest.x - Position.x[her]), nest.y - Position.y[her]);
  return Math.max(cells - Math.ceil(cells / 48), 2 * oneWay - 1) + data.phase.farewellTicks;
}

export default defineGame({
  ...pepita,
  moves: (world) => (endTickOf(world) ? [[]] : world.data.phase.hasForaging ? FLIGHTS : WITH_MEALS),
  // She drops every 48 ticks, and food grows every 180.
  hints: { key, period: 720, estimate: { won: ticksToWin } },
});
