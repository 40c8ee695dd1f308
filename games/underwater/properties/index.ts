import type { Properties } from 'tickproof';
import { CAUSE, DROPS, ENEMIES, LEVELS } from '../data.js';
import { countEnemies, isInSea, outcomeOf } from '../lookups.js';
import type { SeenWorld, schema } from '../schema.js';
import { destructionSteps } from './destruction.js';
import { firingSteps } from './firing.js';
import { motionSteps } from './motion.js';
import { progressSteps } from './progress.js';

type Claim = (world: SeenWorld) => boolean;

const always: Record<string, Claim> = {
  'there is one hero': ({ Hero, query }) => query(Hero).length === 1,
  "the enemies are exactly the level's roster": (world) =>
    LEVELS[world.state.level - 1].roster.every((count, kind) => countEnemies(world, kind) === count),
  'lives are a whole number, never negative': ({ state }) => Number.isInteger(state.lives) && state.lives >= 0,
  'kills stay below the quota until the game ends': (world) =>
    world.state.kills < LEVELS[world.state.level - 1].quota || outcomeOf(world) !== undefined,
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
  'the floor costs a life': losesLifeTo(CAUSE.floor),
  'an enemy costs a life': losesLifeTo(CAUSE.enemy),
  'an enemy shot costs a life': losesLifeTo(CAUSE.enemyShot),
  'a mine costs a life': losesLifeTo(CAUSE.mine),
  'a plus shot destroys a mine': defuses(CAUSE.mine),
  'a plus shot destroys an enemy shot': defuses(CAUSE.enemyShot),
  'a small submarine gives chase': ({ SmallSub, Chasing, query }) => query(SmallSub, Chasing).length > 0,
  'level 3 is reached': ({ state }) => state.level === 3,
  'the game is won': (world) => outcomeOf(world) === 'won',
  'the game is lost': (world) => outcomeOf(world) === 'lost',
};

export const properties: Properties<typeof schema> = {
  always,
  steps: { ...progressSteps, ...motionSteps, ...destructionSteps, ...firingSteps },
  sometimes,
};
