// Poo*Bert. One or two hoppers paint every cube of an isometric board by landing on it, over five levels. They fight
// each other and six kinds of enemy with a ball, mines, a shield and a freeze. Hopping off the board, an enemy, poison,
// a mine or the rival's ball costs one of four lives, which each level restores. The game is lost when all players are
// out at once and won after the last level. Either way the higher score is the winner.
import { defineGame, every, expire, reload, when } from 'tickproof';
import { bots } from './bots/index.js';
import { capacityFor } from './capacity.js';
import { ENDING, TICKS, TICKS_PER_SECOND } from './data.js';
import { explore } from './explore.js';
import { gamepad, keys } from './keys.js';
import { properties } from './properties/index.js';
import { type GameWorld, schema } from './schema.js';
import { sounds } from './sounds.js';
import { dropPickup, sendEnemies } from './systems/arrivals.js';
import { flyBalls, hurtPlayers, meetEnemies, tripMines } from './systems/combat.js';
import { readControls } from './systems/controls.js';
import { finishLevel, loseGame, setup } from './systems/course.js';
import { showEffects } from './systems/effects.js';
import { freezeOnIce, leaveMines, leaveTrails, poisonPlayers, steerEnemies } from './systems/enemies.js';
import { advanceHops, startHops } from './systems/hopping.js';
import { paintCubes, unpaintCubes } from './systems/painting.js';
import { lureSnakes, megaJump, pullSwitches, returnPlayers } from './systems/places.js';
import { collectPickups, usePowers, wearOff } from './systems/powers.js';
import { view } from './view/index.js';

const someoneLanded = ({ events }: GameWorld): boolean => events.landed.length > 0;
const someoneIsAttacked = ({ events }: GameWorld): boolean => events.attacked.length > 0;

/** Poo*Bert: one or two hoppers paint an isometric board, fight each other and dodge mutated enemies. */
export const poobert = defineGame({
  name: 'poobert',
  title: 'Poo*Bert',
  description: 'Hop on every cube to paint the board, dodge the enemies, and outscore any rival.',
  schema,
  ticksPerSecond: TICKS_PER_SECOND,
  players: ({ mode }) => (mode === 'versus' ? 2 : 1),
  capacity: (_, data) => capacityFor(data),
  setup,
  systems: [
    // Timers.
    expire,
    reload,
    wearOff,
    returnPlayers,
    // Choices and movement.
    readControls,
    startHops,
    usePowers,
    steerEnemies,
    advanceHops,
    // What a landing does.
    lureSnakes,
    leaveTrails,
    paintCubes,
    pullSwitches,
    unpaintCubes,
    tripMines,
    leaveMines,
    poisonPlayers,
    when(someoneLanded, freezeOnIce),
    // Fights, and what is left to those who survive them.
    flyBalls,
    meetEnemies,
    when(someoneIsAttacked, hurtPlayers),
    when(someoneLanded, megaJump),
    collectPickups,
    // The course.
    finishLevel,
    loseGame,
    sendEnemies,
    when(every(TICKS.pickup), dropPickup),
    showEffects,
  ],
  outcome: ({ state }) => (state.ending === 0 ? undefined : state.ending === ENDING.won ? 'won' : 'lost'),
  view,
  keys,
  gamepad,
  sounds,
  bots,
  properties,
  explore,
});
