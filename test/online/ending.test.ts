import { attach, createSimulation } from 'tickproof';
import { joinMatch } from 'tickproof/net';
import { expect, test } from 'vitest';
import { withoutPredictedEnding } from '../../apps/arcade/online/confirmed-ending.js';
import walker from '../browser/walker.js';

/** Won at tick 10, unless someone has hopped. */
const race = {
  ...walker,
  outcome: ({ tick, state }) => (tick === 10 && state.hops === 0 ? 'won' : undefined),
  systems: [
    function hop({ input, state }) {
      if (input.held('hop', 1)) state.hops++;
    },
  ],
};

test.each([
  ['never, if it turns out wrong', ['hop'], []],
  ['once, when it is confirmed', [], ['10 won']],
])('a predicted win is shown and heard %s', (_, move, wins) => {
  const inboxes = [[], []];
  const simulations = [0, 1].map(() => createSimulation(race, { options: { players: 2 } }));
  const [own, other] = simulations.map((simulation, player) => {
    const link = { send: (bytes) => inboxes[1 - player].push(bytes), receive: () => inboxes[player].splice(0) };
    return joinMatch(simulation, { player, link, inputDelay: 0 });
  });
  const [shown, heard] = [[], []];
  const note = (list) => () => list.push(`${simulations[0].tick} ${simulations[0].outcome ?? ''}`.trim());
  const { renderer, present } = withoutPredictedEnding(
    simulations[0],
    own,
    { draw: note(shown) },
    { onTick: note(heard) },
  );
  attach(simulations[0], renderer);
  const frame = () => {
    own.advance();
    present();
  };
  while (simulations[1].tick < 5) {
    frame();
    other.advance();
  }
  for (let count = 0; count < 10; count++) frame();
  expect([simulations[0].outcome, shown.at(-1), heard.at(-1)]).toEqual(['won', '9', '9']);

  while (simulations[1].tick < 10) other.advance(move);
  frame();
  present();
  for (const list of [shown, heard]) expect(list.filter((entry) => entry.includes('won'))).toEqual(wins);
  expect(simulations[0].tick).toBeGreaterThanOrEqual(10);
  expect(new Set(heard).size).toBe(heard.length);
});
