// The manual, sentence by sentence.
import type { Properties } from 'tickproof';
import type { schema } from '../schema.js';
import { arrivalStates, arrivalSteps } from './arrivals.js';
import type { Claim } from './changes.js';
import { destructionSteps } from './destruction.js';
import { firingSteps } from './firing.js';
import { CAUSE, DROPS, ENEMIES, LEVELS, SEA } from './manual.js';
import { motionSteps } from './motion.js';
import { isInSea } from './places.js';
import { progressSteps } from './progress.js';
import { signStates, signSteps } from './signs.js';

const always: Record<string, Claim> = {
  'there is one hero': ({ Hero, query }) => query(Hero).length === 1,
  "the enemies are exactly the level's roster": (world) =>
    LEVELS[world.state.level - 1].roster.every((count, kind) => world.query(world[ENEMIES[kind].tag]).length === count),
  'lives are a whole number, never negative': ({ state }) => Number.isInteger(state.lives) && state.lives >= 0,
  'kills stay below the quota until the game ends': ({ state, outcome }) =>
    state.kills < LEVELS[state.level - 1].quota || outcome !== undefined,
  'the game is lost at 0 lives, and otherwise won by passing level 3': ({ state, outcome }) => {
    const hasPassedAll = state.level === LEVELS.length && state.kills === LEVELS[state.level - 1].quota;
    return outcome === (state.lives === 0 ? 'lost' : hasPassedAll ? 'won' : undefined);
  },
  'everything is inside the sea': ({ Position, query }) =>
    query(Position).every((entity) => isInSea(Position.x[entity], Position.y[entity])),
  'a drop vanishes at the floor': ({ Position, Drop, query }) =>
    query(Drop).every((drop) => Position.y[drop] < SEA.height),
};

function losesLifeTo(cause: number): Claim {
  return ({ events }) => events.lifeLost.some((loss) => loss.cause === cause);
}

function defuses(cause: number): Claim {
  return ({ events }) => events.defused.some((defused) => defused.cause === cause);
}

const sometimes: Record<string, Claim> = {
  ...Object.fromEntries(
    DROPS.flatMap(({ name }, kind): [string, Claim][] =>
      name !== 'mine'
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
  'the game is won': ({ outcome }) => outcome === 'won',
  'the game is lost': ({ outcome }) => outcome === 'lost',
};

export const properties: Properties<typeof schema> = {
  always: { ...always, ...arrivalStates, ...signStates },
  steps: { ...progressSteps, ...arrivalSteps, ...motionSteps, ...destructionSteps, ...firingSteps, ...signSteps },
  sometimes,
};
