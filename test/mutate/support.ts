import { readMutation } from '../../apps/cli/mutate/mutation.js';
import { sandbox } from '../support/cli.js';

/** The mutants of a game whose first file is its entry. */
export async function mutationOf(files: Record<string, string>) {
  const box = sandbox(files);
  const path = box.path(Object.keys(files)[0]);
  return { box, path, ...(await readMutation(path)) };
}

/** A walker on a track, with one rule that its properties state and one that they do not. */
export const WALKER = `import { defineGame, defineSchema } from 'tickproof';
const schema = defineSchema({ actions: ['go'], state: { x: 0, steps: 0 } });
const END: number = 5;
export default defineGame({
  name: 'walker </script><b id="injected">',
  schema,
  ticksPerSecond: 10,
  setup: () => {},
  systems: [
    function walk({ state, input }) {
      if (!input.pressed('go')) return;
      state.x = Math.min(END, state.x + 1);
      state.steps++; // </script><img id="injected" src="x">
      if (state.x > 100) state.x = 7;
      for (let left = 2; left > 0; ) left -= 1;
    },
  ],
  outcome: ({ tick }) => (tick === 40 ? 'over' : undefined),
  properties: {
    always: { 'he stays on the track': ({ state }) => state.x >= 0 && state.x <= 5 },
    sometimes: { 'he comes to the end': ({ state }) => state.x === 5 },
  },
});
`;
