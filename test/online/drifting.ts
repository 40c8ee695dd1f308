import { defineGame } from 'tickproof';
import walker from '../browser/walker.js';

/** A game that is not deterministic: from tick 30 on, it reads a global of its page. */
export default defineGame({
  ...walker,
  systems: [
    function drift({ tick, Position, Stone, single }) {
      if (tick === 30) Position.y[single(Stone)] = globalThis.drift ?? 0;
    },
  ],
});
