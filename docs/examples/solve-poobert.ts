// Poo*Bert's first board as a puzzle: tickproof solve solve-poobert.ts --set spawns=false --hints --goal cleared
// The rules are the built-in game's, so a way that is found here replays there.
import { defineGame, type ReadonlyWorld } from 'tickproof';
import { poobert } from 'tickproof/games';

type Seen = ReadonlyWorld<typeof poobert.schema>;

const HOPS = [['upLeft'], ['upRight'], ['downLeft'], ['downRight']];
/** Two hops a cube is too much, on purpose: a search that is drawn harder to the goal finds some way sooner. */
const TICKS_PER_CUBE = 2 * 18;

const isStanding = ({ Player, Hop, Away, single, has }: Seen): boolean =>
  Hop.ticksLeft[single(Player)] === 0 && !has(single(Player), Away);

const unpainted = ({ TileColor, query }: Seen): number =>
  query(TileColor).filter((tile) => TileColor.value[tile] === 0).length;

export default defineGame({
  ...poobert,
  moves: (world) => (isStanding(world) ? HOPS : []),
  hints: { estimate: { cleared: (world) => TICKS_PER_CUBE * unpainted(world) } },
  properties: { ...poobert.properties, sometimes: { cleared: ({ state }) => state.level > 1 } },
});
