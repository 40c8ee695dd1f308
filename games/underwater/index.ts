// Underwater: a diver swims, shoots and clears three levels without running out of lives.
//
// He sinks unless he swims, and fires level, the way he faces. The floor, an enemy, an enemy shot or a mine costs him a
// life and his bonus, and he restarts, safe for a while from all but the floor. Sharks bounce around the sea. Small
// submarines do too, until one sees him at its own height and gives chase; big ones always chase. Submarines fire at
// him while they chase. A dead enemy is replaced at once, and a level is passed with enough kills. Mines and crates
// fall from the surface; a crate holds a life, fast movement, a rapid shot or a plus shot, which pierces.
import { defineGame, every, expire, fall, move, reload, when } from 'tickproof';
import { hunter } from './bots/hunter.js';
import { DROP, TICKS_PER_SECOND } from './data.js';
import { explore } from './explore.js';
import { outcomeOf } from './lookups.js';
import { properties } from './properties/index.js';
import { schema } from './schema.js';
import { sounds } from './sounds.js';
import { collectCrates, endDropsAtFloor, releaseDrop } from './systems/drops.js';
import { bounceEnemies, chaseHero, detectHero, fillRoster } from './systems/enemies.js';
import { confineHero, hurtHero, steerHero } from './systems/hero.js';
import { passLevel, setup } from './systems/levels.js';
import { endShotsAtEdges, fireAsHero, fireAtHero, landShots } from './systems/shots.js';
import { view } from './view/index.js';

/** A three-level shooter: a diver against sharks, submarines and mines. */
export const underwater = defineGame({
  name: 'underwater',
  title: 'Underwater',
  description: 'Shoot your way through three levels of sharks, submarines and mines without losing every life.',
  schema,
  ticksPerSecond: TICKS_PER_SECOND,
  capacity: 64,
  setup,
  systems: [
    expire,
    reload,
    steerHero,
    bounceEnemies,
    chaseHero,
    move,
    fall,
    confineHero,
    endShotsAtEdges,
    endDropsAtFloor,
    fireAsHero,
    landShots,
    collectCrates,
    hurtHero,
    passLevel,
    // These come after the hero may have restarted, so they go by where he ends the tick.
    fillRoster,
    detectHero,
    fireAtHero,
    when(every(DROP.periodTicks), releaseDrop),
  ],
  outcome: outcomeOf,
  view,
  keys: [
    { action: 'left', keys: ['left'], mode: 'hold', stop: ['down'] },
    { action: 'right', keys: ['right'], mode: 'hold', stop: ['down'] },
    { action: 'swim', keys: ['up'], mode: 'hold', withoutRelease: 'tap' },
    { action: 'fire', keys: ['space'], mode: 'hold', withoutRelease: 'tap' },
    { action: 'fire', keys: ['a'], mode: 'hold', withoutRelease: 'toggle' },
  ],
  gamepad: [
    { action: 'left', button: 'left', mode: 'hold' },
    { action: 'right', button: 'right', mode: 'hold' },
    { action: 'swim', button: 'up', mode: 'hold' },
    { action: 'swim', button: 'south', mode: 'hold' },
    { action: 'fire', button: 'west', mode: 'hold' },
    { action: 'fire', button: 'rightTrigger', mode: 'hold' },
  ],
  sounds,
  bots: { hunter },
  properties,
  explore,
});
