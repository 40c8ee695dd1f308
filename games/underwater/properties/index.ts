import type { Properties } from 'tickproof';
import { BONUSES, CAUSES, DROPS, ENEMIES, LEVELS } from '../data.js';
import { isInSea } from '../geometry.js';
import type { ReadonlySea, schema } from '../schema.js';
import { countEnemies } from '../systems/enemies.js';
import { outcome } from '../systems/levels.js';
import { destructionSteps } from './destruction.js';
import { firingSteps } from './firing.js';
import { motionSteps } from './motion.js';
import { progressSteps } from './progress.js';

type Claim = (world: ReadonlySea) => boolean;

const always: Record<string, Claim> = {
  'there is one hero': ({ Hero, query }) => query(Hero).length === 1,
  "the enemies are exactly the level's roster": (world) =>
    LEVELS[world.state.level - 1].roster.every((count, kind) => countEnemies(world, kind) === count),
  'lives are a whole number, never negative': ({ state }) => Number.isInteger(state.lives) && state.lives >= 0,
  'kills stay below the quota until the game ends': (world) =>
    world.state.kills < LEVELS[world.state.level - 1].quota || outcome(world) !== undefined,
  'everything is inside the sea': ({ Position, query }) =>
    query(Position).every((entity) => isInSea(Position.x[entity], Position.y[entity])),
};

function losesLifeTo(cause: number): Claim {
  return ({ events }) => events.lifeLost.some((loss) => loss.cause === cause);
}

function defuses(cause: number): Claim {
  return ({ events }) => events.defused.some((defused) => defused.cause === cause);
}

const sometimes: Record<string, Claim> = {
  ...Object.fromEntries(
    DROPS.flatMap(({ name, tag }, kind): [string, Claim][] =>
      tag === 'Crate'
        ? [[`a ${name} crate is collected`, ({ events }) => events.collected.some(({ drop }) => drop === kind)]]
        : [],
    ),
  ),
  ...Object.fromEntries(
    ENEMIES.map(({ tag }, kind): [string, Claim] => [
      `a ${tag} is killed`,
      ({ events }) => events.killed.some(({ enemy }) => enemy === kind),
    ]),
  ),
  'the floor costs a life': losesLifeTo(CAUSES.floor),
  'an enemy costs a life': losesLifeTo(CAUSES.enemy),
  'an enemy shot costs a life': losesLifeTo(CAUSES.enemyShot),
  'a mine costs a life': losesLifeTo(CAUSES.mine),
  'a plus shot destroys a mine': defuses(CAUSES.mine),
  'a plus shot destroys an enemy shot': defuses(CAUSES.enemyShot),
  'a small submarine gives chase': ({ SmallSub, Chasing, query }) => query(SmallSub, Chasing).length > 0,
  'level 3 is reached': ({ state }) => state.level === 3,
  'the game is won': (world) => outcome(world) === 'won',
  'the game is lost': (world) => outcome(world) === 'lost',
};

export const properties: Properties<typeof schema> = {
  always,
  steps: { ...progressSteps, ...motionSteps, ...destructionSteps, ...firingSteps },
  sometimes,
};

/** Progress, the bonus in hand and the drop on its way: each mix of them opens other rules. */
export function explore({ Hero, Bonus, Drop, state, query, single }: ReadonlySea): number {
  const [drop] = query(Drop);
  const falling = drop ? Drop.kind[drop] : DROPS.length;
  const progress = state.kills * LEVELS.length + state.level - 1;
  return (progress * BONUSES.length + Bonus.kind[single(Hero)]) * (DROPS.length + 1) + falling;
}
