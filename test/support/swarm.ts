import fc from 'fast-check';
import { defineGame, defineSchema, move, Position, Velocity } from 'tickproof';

/** A two-player game that uses every part of the engine, and in which order and randomness both matter. */
export const swarmSchema = defineSchema({
  actions: ['grow', 'cull', 'turn'],
  components: {
    Position,
    Velocity,
    Heat: { value: 'f32', steps: 'i32', level: 'u8' },
    Follows: { leader: 'entity' },
    Marked: {},
  },
  state: { score: 0, mix: 1 },
  options: { size: { default: 6, min: 0, max: 20 } },
  events: { culled: { who: 'entity' } },
});

function grow({ input, random, query, spawn, Position }) {
  if (query(Position).length >= 30 || !(input.held('grow') || random.chance(0.2))) return;
  const leaders = query(Position);
  spawn({
    Position: { x: random.float(), y: random.int(-5, 5) },
    Velocity: { x: random.float() - 0.5 },
    Follows: leaders.length > 0 ? { leader: random.pick(leaders) } : undefined,
  });
}

function cull({ input, random, query, despawn, emit, Position }) {
  for (const entity of query(Position)) {
    if (!random.chance(input.pressed('cull', 1) ? 0.5 : 0.02)) continue;
    emit('culled', { who: entity });
    despawn(entity);
  }
}

function heat({ input, random, query, not, has, add, remove, Position, Velocity, Heat, Marked }) {
  for (const entity of query(Position, not(Heat))) if (random.chance(0.1)) add(entity, { Heat: { value: 0.1 } });
  for (const entity of query(Heat)) {
    Heat.value[entity] *= 1.1;
    Heat.steps[entity] -= 3;
    Heat.level[entity] += 100;
    if (input.pressed('turn')) Velocity.x[entity] *= -1;
    if (has(entity, Marked)) remove(entity, random.pick([Heat, Marked]));
    else if (random.chance(0.2)) add(entity, { Marked: {} });
  }
}

function tally({ state, events, query, Follows, Position, Heat }) {
  state.score += events.culled.length;
  for (const entity of query(Follows)) {
    state.mix =
      (state.mix * 31 + Follows.leader[entity] + Position.x[Follows.leader[entity]] + Heat.level[entity]) % 1009;
  }
}

export const swarm = defineGame({
  name: 'swarm',
  schema: swarmSchema,
  ticksPerSecond: 60,
  players: 2,
  capacity: 70,
  setup: ({ spawn, options, random }) => {
    for (let i = 0; i < options.size; i++) spawn({ Position: { x: random.float() }, Velocity: { y: 1 } });
  },
  systems: [grow, cull, heat, move, tally],
  bots: { keen: ({ state }, _player, random) => (random.chance(0.5) && state.mix > 300 ? ['grow', 'cull'] : ['turn']) },
});

const actions = fc.subarray(['grow', 'cull', 'turn']);

/** One entry per tick. */
export const ticksArbitrary = fc.array(fc.tuple(actions, actions), { minLength: 10, maxLength: 80, size: 'max' });
export const seedArbitrary = fc.oneof(fc.integer(), fc.string({ minLength: 1 }));

/** Steps through the ticks and lists the hash after each. */
export function hashesOf(simulation, ticks) {
  return ticks.map((input) => {
    simulation.step(...input);
    return simulation.hash();
  });
}

export const holds = (property, numRuns = 40) => fc.assert(property, { seed: 1, numRuns });
