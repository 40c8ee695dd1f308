// A deck-builder in a generated dungeon. Walk into a monster to fight it: play cards while your energy lasts, then end the
// turn and take its blow. Each win offers a card for your deck. The stairs open when the floor is clear.
import {
  defineGame,
  defineSchema,
  type Entity,
  findAt,
  gridOf,
  listOf,
  type Move,
  oneOf,
  Position,
  type ReadonlyWorld,
  type Scene,
  type Shape,
  type World,
} from 'tickproof';

const DUNGEON = { width: 20, height: 9, openCells: 60 };
const HERO = { health: 20, energy: 3, handSize: 4 };
const CARDS = {
  strike: { cost: 1, damage: 3, block: 0 },
  guard: { cost: 1, damage: 0, block: 3 },
  jab: { cost: 0, damage: 2, block: 0 },
  parry: { cost: 1, damage: 2, block: 3 },
  smash: { cost: 2, damage: 8, block: 0 },
};
const FIRST_DECK = ['strike', 'strike', 'strike', 'strike', 'guard', 'guard', 'guard'] as const;
const REWARDS = ['jab', 'parry', 'smash'] as const;
const RAT = { name: 'rat', health: 8, damage: 3 };
const GHOUL = { name: 'ghoul', health: 16, damage: 5 };
const OGRE = { name: 'ogre', health: 32, damage: 8 };
const FLOORS = [
  [RAT, RAT],
  [RAT, GHOUL, GHOUL],
  [GHOUL, OGRE],
];
const WAYS = [
  { action: 'left', x: -1, y: 0 },
  { action: 'right', x: 1, y: 0 },
  { action: 'up', x: 0, y: -1 },
  { action: 'down', x: 0, y: 1 },
] as const;
/** For keys and clicks, `slot1` stands for `play card=0`. */
const SLOTS = ['slot1', 'slot2', 'slot3', 'slot4'] as const;
/** The places under the dungeon: one for each card of a hand, and then the button that ends a turn. */
const placeOf = (index: number) => ({
  x: 0.25 + 4.3 * index,
  y: DUNGEON.height + 0.4,
  width: index < SLOTS.length ? 4 : 2.3,
  height: 3.2,
});

const schema = defineSchema({
  actions: ['left', 'right', 'up', 'down', 'play', 'end', ...SLOTS],
  axes: { card: { min: 0, max: HERO.handSize - 1 } },
  components: {
    Position,
    Hero: { health: 'i32', energy: 'i32', block: 'i32', foe: 'entity' },
    Monster: { name: 'text', health: 'i32', damage: 'i32' },
    Card: { kind: oneOf('strike', 'guard', 'jab', 'parry', 'smash') },
  },
  state: {
    floor: 0,
    phase: oneOf('explore', 'fight', 'reward'),
    tiles: gridOf(oneOf('rock', 'floor', 'stairs')),
    deck: listOf('entity'),
    hand: listOf('entity'),
    discards: listOf('entity'),
  },
});
type Dungeon = World<typeof schema>;
type Seen = ReadonlyWorld<typeof schema>;

function setup(world: Dungeon): void {
  world.spawn({ Hero: { health: HERO.health }, Position: { x: DUNGEON.width >> 1, y: DUNGEON.height >> 1 } });
  world.state.deck = FIRST_DECK.map((kind) => world.spawn({ Card: { kind } }));
  descend(world);
}

/** Digs the next floor by a random walk from the hero, so that all of it can be reached. */
function descend({ Position, Hero, single, spawn, random, state }: Dungeon): void {
  const monsters = FLOORS[state.floor++];
  if (!monsters) return;
  let at = { x: Position.x[single(Hero)], y: Position.y[single(Hero)] };
  state.tiles.resize(DUNGEON.width, DUNGEON.height);
  state.tiles.set(at.x, at.y, 'floor');
  const dug: (typeof at)[] = [];
  while (dug.length < DUNGEON.openCells) {
    const way = random.pick(WAYS);
    if (state.tiles.has(at.x + way.x, at.y + way.y)) at = { x: at.x + way.x, y: at.y + way.y };
    if (state.tiles.get(at.x, at.y) === 'rock') dug.push(at);
    state.tiles.set(at.x, at.y, 'floor');
  }
  state.tiles.set(at.x, at.y, 'stairs');
  const lairs = random.shuffle(dug.slice(0, -1));
  for (const [index, monster] of monsters.entries()) spawn({ Monster: monster, Position: { ...lairs[index] } });
}

const isOpen = ({ state }: Seen, x: number, y: number) => state.tiles.has(x, y) && state.tiles.get(x, y) !== 'rock';
const canAfford = ({ Hero, Card, single }: Seen, card: Entity) =>
  CARDS[Card.kind[card]].cost <= Hero.energy[single(Hero)];
const choiceOf = ({ input }: Seen) =>
  input.held('play') ? input.axis('card') : SLOTS.findIndex((slot) => input.held(slot));

function explore(world: Dungeon): void {
  const { Position, Hero, Monster, single, query, input, state } = world;
  const way = WAYS.find(({ action }) => input.held(action));
  if (!way) return;
  const hero = single(Hero);
  const [x, y] = [Position.x[hero] + way.x, Position.y[hero] + way.y];
  Hero.foe[hero] = findAt(world, query(Monster), x, y);
  if (Hero.foe[hero]) {
    state.phase = 'fight';
    state.discards.push(...state.deck.splice(0));
    startTurn(world);
  } else if (isOpen(world, x, y)) {
    world.add(hero, { Position: { x, y } });
    if (state.tiles.get(x, y) === 'stairs' && query(Monster).length === 0) descend(world);
  }
}

function startTurn({ Hero, single, add, random, state }: Dungeon): void {
  add(single(Hero), { Hero: { energy: HERO.energy, block: 0 } });
  state.discards.push(...state.hand.splice(0));
  if (state.deck.length < HERO.handSize) state.deck.push(...random.shuffle(state.discards.splice(0)));
  state.hand = state.deck.splice(0, HERO.handSize);
}

function fight(world: Dungeon): void {
  const { Hero, Monster, Card, single, despawn, input, state } = world;
  const hero = single(Hero);
  const foe = Hero.foe[hero];
  const card = state.hand[choiceOf(world)];
  if (card && canAfford(world, card)) {
    const { cost, damage, block } = CARDS[Card.kind[card]];
    state.discards.push(...state.hand.splice(choiceOf(world), 1));
    Hero.energy[hero] -= cost;
    Hero.block[hero] += block;
    Monster.health[foe] -= damage;
    if (Monster.health[foe] > 0) return;
    despawn(foe);
    state.phase = 'reward';
  } else if (input.held('end')) {
    Hero.health[hero] -= Math.max(0, Monster.damage[foe] - Hero.block[hero]);
    startTurn(world);
  }
}

function reward(world: Dungeon): void {
  const kind = REWARDS[choiceOf(world)];
  if (kind) world.state.deck.push(world.spawn({ Card: { kind } }));
  if (kind || world.input.held('end')) world.state.phase = 'explore';
}

/** One system runs the phase, so that an input which ends a phase is not taken again by the next. */
const takeTurn = (world: Dungeon): void => ({ explore, fight, reward })[world.state.phase](world);

function moves(world: Seen): Move<typeof schema>[] {
  const { Position, Hero, single, state } = world;
  const play = (index: number) => ['play', `card=${index}`] as const;
  if (state.phase === 'reward') return [...REWARDS.map((_, index) => play(index)), ['end']];
  if (state.phase === 'fight') {
    return [...state.hand.flatMap((card, index) => (canAfford(world, card) ? [play(index)] : [])), ['end']];
  }
  const [x, y] = [Position.x[single(Hero)], Position.y[single(Hero)]];
  return WAYS.filter((way) => isOpen(world, x + way.x, y + way.y)).map(({ action }) => [action]);
}

function drawCard(index: number, color: string, [title = '', ...lines]: readonly string[]): Shape[] {
  const box = placeOf(index);
  const text = { kind: 'label', x: box.x + box.width / 2, color: '#f4f0ff' } as const;
  return [
    { kind: 'rectangle', ...box, color, glyph: ' ' },
    { ...text, text: title, y: box.y + 0.6, size: 0.6 },
    ...lines.map((line, row) => ({ ...text, text: line, y: box.y + 1.4 + 0.65 * row, size: 0.45 })),
  ];
}

/** The cards that can be chosen now, and the button beside them. */
function drawCards(world: Seen): Shape[] {
  const { Card, state } = world;
  if (state.phase === 'explore') return [];
  const isFight = state.phase === 'fight';
  const cards = (isFight ? state.hand.map((card) => Card.kind[card]) : REWARDS).flatMap((kind, index) => {
    const { cost, damage, block } = CARDS[kind];
    const lines = [
      `${index + 1} ${kind}`,
      `cost ${cost}`,
      damage ? `hit ${damage}` : '',
      block ? `block ${block}` : '',
    ];
    const isTooDear = isFight && !canAfford(world, state.hand[index] ?? 0);
    return drawCard(index, isTooDear ? '#27222f' : '#3d5a99', lines.filter(Boolean));
  });
  return [...cards, ...drawCard(SLOTS.length, '#8c3b4a', [isFight ? 'end' : 'skip'])];
}

function view(world: Seen): Scene {
  const { Position, Hero, Monster, single, query, state } = world;
  const { width, height } = DUNGEON;
  const hero = single(Hero);
  const foe = Hero.foe[hero];
  const shapes: Shape[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const look =
        state.tiles.get(x, y) === 'stairs' ? { color: '#ffd166', glyph: '>' } : { color: '#4a4258', glyph: '.' };
      if (isOpen(world, x, y)) shapes.push({ kind: 'rectangle', x, y, width: 1, height: 1, ...look });
    }
  }
  for (const one of query(Position)) {
    const [x, y] = [Position.x[one], Position.y[one]];
    const [text, color] = one === hero ? ['@', '#70b8ff'] : [Monster.name[one].charAt(0), '#ff6b6b'];
    shapes.push({ kind: 'ellipse', x, y, width: 1, height: 1, color, glyph: text });
    shapes.push({ kind: 'label', text, x: x + 0.5, y: y + 0.5, size: 0.7, color: '#14111a' });
  }
  const status = `Floor ${Math.min(state.floor, FLOORS.length)}  Health ${Hero.health[hero]}`;
  const hud = {
    explore: [status, query(Monster).length > 0 ? 'Walk into a monster to fight it' : 'The stairs are open'],
    fight: [
      `${status}  Energy ${Hero.energy[hero]}  Block ${Hero.block[hero]}  The ${Monster.name[foe]} has ${Monster.health[foe]}, hits ${Monster.damage[foe]}`,
      'Click a card or press its number; space ends the turn',
    ],
    reward: [status, 'Take a card, or press space to take none'],
  }[state.phase];
  return { width, height: height + 4, background: '#14111a', shapes: [...shapes, ...drawCards(world)], hud };
}

export default defineGame({
  name: 'deck-builder',
  title: 'Deck and Dungeon',
  description: 'Beat every monster with your cards, and take the stairs down through three floors.',
  schema,
  ticksPerSecond: 30,
  setup,
  systems: [takeTurn],
  outcome: ({ Hero, single, state }) => {
    if (Hero.health[single(Hero)] <= 0) return 'lost';
    return state.floor > FLOORS.length ? 'won' : undefined;
  },
  moves,
  view,
  keys: [
    ...WAYS.map(({ action }) => ({ action, keys: [action], mode: 'tap' }) as const),
    ...SLOTS.map((action, index) => ({ action, keys: [`${index + 1}`], mode: 'tap' }) as const),
    { action: 'end', keys: ['space'], mode: 'tap' },
  ],
  pointer: [...SLOTS, 'end' as const].map((action, index) => ({
    action,
    button: 'primary',
    mode: 'tap',
    within: placeOf(index),
  })),
  bots: {
    // It wanders, and ends a turn only when no card is left to play.
    eager: (world, _, random) => {
      const plays = moves(world).filter(([action]) => action !== 'end');
      return plays.length > 0 ? random.pick(plays) : ['end'];
    },
  },
  properties: {
    always: {
      'every card is in exactly one pile': ({ Card, query, state }) =>
        [...state.deck, ...state.hand, ...state.discards].sort((a, b) => a - b).join() === query(Card).join(),
      'energy is never overspent': ({ Hero, single }) => Hero.energy[single(Hero)] >= 0,
      'there is a foe exactly in a fight': ({ Hero, single, state }) =>
        (Hero.foe[single(Hero)] !== 0) === (state.phase === 'fight'),
    },
    sometimes: {
      'the deck grows': ({ Card, query }) => query(Card).length > FIRST_DECK.length,
      'the second floor is reached': ({ state }) => state.floor === 2,
    },
  },
});
