import { defineGame, defineSchema, InputError, Position } from 'tickproof';

/** A game that counts its input, with an option of each kind. */
export default defineGame({
  name: 'walker',
  schema: defineSchema({
    actions: ['right', 'hop'],
    components: { Position, Walker: {}, Stone: {} },
    state: { walked: 0, hops: 0 },
    options: {
      players: { default: 1, values: [1, 2] },
      endTick: { default: 0, min: 0, max: 9999 },
      faultTick: { default: 0, min: 0, max: 9999 },
      night: { default: false },
      sign: { default: 'hello', multiline: true, examples: ['two\nlines'] },
    },
    data: ({ sign }) => {
      if (sign.includes('!')) throw new InputError(`no shouting: ${sign}`, { source: 'sign', line: 1 });
    },
  }),
  ticksPerSecond: 60,
  players: ({ players }) => players,
  setup: ({ spawn, random }) => {
    spawn({ Walker: {}, Position: {} });
    spawn({ Stone: {}, Position: { x: random.int(0, 99) } });
  },
  systems: [
    function walk({ input, state, tick, options }) {
      if (tick === options.faultTick) throw new Error('tripped');
      if (input.held('right')) state.walked++;
      if (input.pressed('hop')) state.hops++;
    },
  ],
  outcome: ({ tick, options }) => (tick > 0 && tick === options.endTick ? 'won' : undefined),
  view: ({ state, options }) => ({
    width: 20,
    height: 10,
    background: options.night ? '#000' : '#acf',
    shapes: [{ kind: 'ellipse', x: state.walked % 20, y: 8, width: 1, height: 1, color: '#f00' }],
    hud: [`walked ${state.walked} hops ${state.hops}`, options.sign],
  }),
  keys: [
    { action: 'right', keys: ['right', 'd'], mode: 'hold' },
    { action: 'hop', keys: ['space'], mode: 'tap' },
    { action: 'hop', keys: ['f'], mode: 'tap', player: 1 },
  ],
  bots: { marcher: () => ['right'] },
});
