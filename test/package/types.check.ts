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
  gridOf,
  listOf,
  move,
  oneOf,
  Position,
  type ReadonlyWorld,
  reload,
  run,
  type Schema,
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

const cards = defineSchema({
  actions: ['play', 'end'],
  axes: { card: { min: 0, max: 9 } },
  components: {
    Position,
    Velocity,
    Card: { kind: oneOf('strike', 'guard'), isUpgraded: 'bool', title: 'text' },
    Bag: { items: listOf('entity'), marks: gridOf(oneOf('none', 'seen')) },
  },
  state: {
    score: 0,
    isDark: false,
    motto: '',
    phase: oneOf('draw', 'play'),
    deck: listOf('entity'),
    tiles: gridOf('u8'),
  },
  events: { played: { kind: oneOf('strike', 'guard'), by: 'entity', note: 'text' } },
});

function play(world: World<typeof cards>): void {
  const { Card, Bag, state, input, random, spawn, emit, events, query } = world;
  const card = spawn({ Card: { kind: 'guard', title: 'x' }, Bag: { items: query(Card) } });
  const kind: 'strike' | 'guard' = Card.kind[card];
  const flags: [boolean, boolean, string, number] = [Card.isUpgraded[card], state.isDark, state.motto, state.score];
  [Card.isUpgraded[card], state.isDark, state.motto, state.score] = flags;
  Bag.items[card].push(card);
  Bag.marks[card].set(0, 0, 'seen');
  state.deck = random.shuffle(state.deck);
  for (const one of state.deck) Card.title[one] += kind;
  state.tiles.set(input.axis('card'), 0, state.tiles.get(0, 0) + 1);
  emit('played', { kind, by: card });
  for (const played of events.played) Card.kind[played.by] = played.kind;
  const seen: ReadonlyWorld<typeof cards> = world;
  // @ts-expect-error not among the names
  Card.kind[card] = 'strke';
  // @ts-expect-error not among the names
  if (state.phase === 'drew') return;
  // @ts-expect-error not among the names
  spawn({ Card: { kind: 'gaurd' } });
  // @ts-expect-error not among the names
  Bag.marks[card].fill('sen');
  // @ts-expect-error not among the names
  emit('played', { kind: 'draw' });
  // @ts-expect-error a boolean
  Card.isUpgraded[card] = 1;
  // @ts-expect-error a list of entities
  state.deck.push('x');
  // @ts-expect-error unknown axis
  input.axis('crad');
  // @ts-expect-error an axis is no action
  input.held('card');
  // @ts-expect-error a reader cannot write
  seen.state.deck.push(card);
  // @ts-expect-error a reader cannot write
  seen.state.tiles.set(0, 0, 1);
}

const cardGame = defineGame({
  name: 'cards',
  schema: cards,
  ticksPerSecond: 1,
  setup: play,
  systems: [play, move],
  moves: ({ state }): string[][] => state.deck.map((_, index) => ['play', `card=${index}`]),
  bots: { first: ({ state, outcome }) => (outcome ? [] : ['play', `card=${state.deck.length}`]) },
});
const table = createSimulation(cardGame);
table.step(['play', 'card=2']);
// @ts-expect-error unknown axis
table.step(['crad=2']);
// @ts-expect-error a game without axes
simulation.step(['card=2']);
// @ts-expect-error an event holds no list
defineSchema({ events: { dealt: { cards: listOf('entity') } } });
// @ts-expect-error a list holds no list
listOf(listOf('u8'));
// @ts-expect-error the schema has no such axis
defineGame({ ...game, systems: [(world: World<typeof aimed>) => world.input.axis('aim')] });
const aimed = defineSchema({ axes: { aim: { min: 0, max: 1 } } });

export const inferredData = {
  cards,
  cardGame,
  variant: defineGame({ ...cardGame, schema: defineSchema({ ...cards }) }),
  state: { ...table.world.state },
  cells: table.inspect().state.tiles.cells satisfies number[],
  grid: table.inspect().state.tiles,
  kinds: table.world.Card.kind,
};

// The values of an unknown game still compile as numbers.
all.push(cardGame);
const scoreOf = (any: Simulation): number => any.world.state.score + any.inspect().state.score;
const genericScoreOf = <S extends Schema>(any: Simulation<S>): number =>
  (any.world.state.score ?? 0) * (any.inspect().state.score ?? 0);
const raise = ({ state }: World): number => ++state.score;
const named = (world: World<Schema<Record<never, never>, 'score'>>): number => ++world.state.score;
scoreOf(table) + genericScoreOf(table);
defineGame({ ...cardGame, systems: [raise, named] });
