import type { Engine } from '../../engine/engine.js';
import { playHolds } from '../../play/run-loop.js';
import { faultOf, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { fieldsWithNaN } from '../harness/not-a-number.js';

/** Warns of a NaN that a run ends with, if no probe saw it stored, by playing the run again to find its system. */
export function auditNaN(instrumented: InstrumentedGame, ending: Engine, testCase: () => TestCase): void {
  const { warnings, budget } = instrumented;
  const unknownIn = (engine: Engine): string[] =>
    fieldsWithNaN(engine.inspect()).filter((field) => !warnings.has('not a number', field));
  const fields = unknownIn(ending);
  if (fields.length === 0) return;
  const run = testCase();
  budget.aside(() => {
    const engine = instrumented.create(run.options);
    instrumented.afterSystem = (system) => {
      for (const field of unknownIn(engine))
        warnings.add('not a number', field, `at tick ${engine.tick}, ${system} stored NaN in ${field}`);
      if (fields.every((field) => warnings.has('not a number', field))) instrumented.afterSystem = undefined;
    };
    try {
      faultOf(() => {
        instrumented.begin(engine, run);
        playHolds(engine, run.inputs, (input) => instrumented.step(engine, input));
      });
    } finally {
      instrumented.afterSystem = undefined;
    }
  });
}
