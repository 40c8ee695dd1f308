// Compiled, not run, in a strict project that has the package installed. Each expected error must occur.
import {
  attach,
  createSimulation,
  defineGame,
  defineSchema,
  every,
  fallUnless,
  type Game,
  Gravity,
  move,
  Position,
  type ReadonlyWorld,
  reload,
  run,
  type Simulation,
  Velocity,
  type World,
  when,
} from 'tickproof';
import { createCanvasRenderer } from 'tickproof/canvas';
import { games, pepita, poobert, underwater } from 'tickproof/games';
import { sin } from 'tickproof/math';
import { createTerminalRenderer } from 'tickproof/terminal';
import { checkGame } from 'tickproof/testing';

const small = defineSchema({ components: { Position }, actions: ['jump'], state: { score: 0 }, events: { ping: {} } });
const schema = defineSchema({
  actions: ['jump', 'duck'],
  components: { Position, Velocity, Gravity, Hero: {}, Follows: { leader: 'entity' } },
  state: { score: 0, lives: 3 },
  options: { mode: { default: 'calm', values: ['calm', 'wild'] }, size: { default: 3, min: 1, max: 9 } },
  data: ({ size }) => ({ cells: size * size }),
  events: { ping: {}, hit: { who: 'entity' } },
});

function shared({ input, emit, state }: World<typeof small>): void {
  if (input.pressed('jump')) emit('ping');
  state.score += 1;
}

function rules(world: World<typeof schema>): void {
  const { Position, Follows, Hero, single, events, spawn, input, query } = world;
  Position.x[Follows.leader[single(Hero)]] += sin(1);
  for (const { who } of events.hit) Position.y[who] += 1;
  const seen: ReadonlyWorld<typeof schema> = world;
  // @ts-expect-error a reader cannot write
  seen.Position.x[single(Hero)] = 1;
  // @ts-expect-error a reader has no random numbers
  seen.random;
  // @ts-expect-error unknown component
  spawn({ Villain: {} });
  // @ts-expect-error unknown field
  spawn({ Position: { z: 1 } });
  // @ts-expect-error a tag has no fields
  spawn({ Hero: { x: 1 } });
  // @ts-expect-error unknown action
  input.held('fly');
  // @ts-expect-error a declaration is not the world's component
  query(Velocity);
}

const game = defineGame({
  name: 'typed',
  schema,
  ticksPerSecond: 60,
  capacity: ({ size }, { cells }) => size + cells,
  setup: ({ spawn }) => spawn({ Hero: {} }),
  systems: [
    shared,
    rules,
    when(({ options }) => options.mode === 'wild', move),
    when(every(3), ({ state }) => void state.lives--),
    fallUnless(({ data }, _entity, toY) => toY > data.cells),
    // @ts-expect-error the schema has no Shooter
    reload,
    // @ts-expect-error the schema has no Shooter
    when(every(2), reload),
  ],
  bots: { jumper: () => ['jump'] },
});

const simulation = createSimulation(game, { options: { mode: 'wild' } });
run(simulation, { bots: [({ state }) => (state.lives > 1 ? ['duck'] : [])] });
attach(simulation, createTerminalRenderer());
attach(simulation, createCanvasRenderer(document.createElement('canvas')));
attach(simulation, { draw: (_scene, { Position, Hero, single }) => Position.x[single(Hero)], close() {} });
checkGame(game, { always: { 'lives stay': ({ state }) => state.lives >= 0 } });
createSimulation(pepita, { seed: 7, options: { phase: 3 } }).step(['left']);
for (const any of Object.values(games)) run(createSimulation(any), { bots: ['random'] });
// @ts-expect-error not among the option's values
createSimulation(game, { options: { mode: 'mild' } });
// @ts-expect-error unknown action
simulation.step(['fly']);

// A project that emits declarations must be able to name every type that is inferred from ours.
export const inferred = {
  schema,
  game,
  simulation,
  hero: simulation.world.single(simulation.world.Hero),
  column: simulation.world.Follows.leader,
  component: simulation.world.Position,
  input: simulation.world.input,
  events: simulation.world.events,
  options: simulation.options,
  entities: simulation.inspect().entities,
  system: when(every(2), move),
  move,
  variants: [defineGame({ ...pepita }), defineGame({ ...underwater }), defineGame({ ...poobert })],
  replay: { ...run(simulation) },
  report: { ...checkGame(game) },
  renderer: { ...createTerminalRenderer() },
};

// Without a type argument, a game, simulation or world stands for any.
const all: Game[] = [game, pepita, poobert, underwater];
const hashOf = (any: Simulation): string => any.hash();
const tickOf = (world: ReadonlyWorld): number => world.tick;
for (const any of all) hashOf(createSimulation(any));
hashOf(simulation);
tickOf(simulation.world);

const wider = defineSchema({ components: { Position }, actions: ['jump', 'duck', 'fly'] });
const louder = defineSchema({ events: { ping: {}, hit: { who: 'entity' }, boom: {} } });
const richer = defineSchema({ components: { ...schema.components, Extra: {} }, actions: ['jump', 'duck'] });
defineGame({
  ...game,
  systems: [
    // @ts-expect-error the schema has no such action
    (world: World<typeof wider>) => world.input.held('fly'),
    // @ts-expect-error the schema has no such event
    (world: World<typeof louder>) => world.emit('boom'),
    // @ts-expect-error the schema has no such component
    (world: World<typeof richer>) => world.spawn({ Extra: {} }),
    // @ts-expect-error the schema has no such component
    (world: World<typeof schema> & World<typeof richer>) => world.spawn({ Extra: {} }),
  ],
});
