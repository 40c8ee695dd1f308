import { expect, test } from 'vitest';
import { table } from '../../apps/cli/output.js';
import { sandbox } from '../support/cli.js';

const GAME = `
import { defineGame, defineSchema, gridOf, listOf, oneOf } from 'tickproof';
const schema = defineSchema({
  axes: { aim: { min: 0, max: 9 } },
  state: { isOn: true, cry: '=1+1\\u001b[2J', phase: oneOf('draw', 'play'), deck: listOf('f64'), tiles: gridOf('u8') },
});
export default defineGame({
  name: 'cards', schema, ticksPerSecond: 1,
  setup: ({ state }) => state.tiles.resize(2, 1),
  systems: [({ state, input }) => {
    state.deck = [1, 1 / input.axis('aim')];
    state.tiles.set(1, 0, input.axis('aim'));
    if (input.axis('aim') > 0) state.phase = 'play';
  }],
});`;

test('run, diff and batch show every type of value, and text stays text', () => {
  const { tickproof, read } = sandbox({ 'game.js': GAME, 'aim.txt': '1 aim=2' });
  expect(tickproof('run', 'game.js', '--ticks', '1', '--save', 'a.json').stdout).toContain(
    'isOn=true cry="=1+1\\u001b[2J" phase=draw deck=[1, Infinity] tiles=2×1 grid',
  );
  const { state } = JSON.parse(tickproof('run', 'game.js', '--inputs', 'aim.txt', '--save', 'b.json', '--json').stdout);
  expect(state).toEqual({
    isOn: true,
    cry: '=1+1\u001b[2J',
    phase: 'play',
    deck: [1, 0.5],
    tiles: { width: 2, height: 1, cells: [0, 2] },
  });
  expect(tickproof('diff', 'a.json', 'b.json').stdout.replace(/ +/g, ' ')).toContain(
    ' state.phase draw play\n state.deck[1] Infinity 0.5\n state.tiles(1,0) 0 2\n input nothing 1:aim=2\n',
  );
  const summary = tickproof('batch', 'game.js', '--seeds', '1', '--ticks', '1', '--out', 'rows.csv').stdout;
  expect(summary).toMatch(/state.isOn +1 +1 +1/);
  expect(summary).not.toContain('NaN');
  expect(read('rows.csv')).toContain(
    `,true,'=1+1\u001b[2J,draw,"[1,""Infinity""]","{""width"":2,""height"":1,""cells"":[0,0]}",,`,
  );
});

test('a table lines up its columns by their width on the screen', () => {
  expect(
    table([
      ['勝ち', '1'],
      ['e\u0301', '2'],
      ['lost', '3'],
    ]),
  ).toEqual(['勝ち  1', 'e\u0301     2', 'lost  3']);
});
