import { pathToFileURL } from 'node:url';
import type { Game } from 'tickproof';
import { loadWithVariants, type Mutants } from '../../../core/testing/internal.js';
import '../../transform/install-probes.js';
import { instrument } from '../../transform/instrument.js';
import { ModuleWatch } from '../../transform/module-watch.js';
import { asLoader } from '../../transform/mutate/as-loader.js';
import { withNotes, withSwitches } from '../../transform/mutate/rewrite.js';
import type { Pass } from '../../transform/pass.js';
import { PASSES } from '../../transform/passes.js';
import { writes } from '../../transform/writes.js';
import type { GameBundle } from '../bundle-game.js';
import { gameIn, importBundle } from '../load-game.js';
import type { Mutation } from './mutation.js';

type Loader = (mutant: number, reach?: object) => Promise<Game>;

/** No line of these builds is shown to anyone. */
const NO_MAP = JSON.stringify({ version: 3, sources: [], names: [], mappings: '' });
/** The probes on writes give only warnings, and no warning catches a mutant. */
const NEEDED: readonly Pass[] = PASSES.filter((pass) => pass !== writes);

function importLoader(bundle: GameBundle, name: string): Promise<Loader> {
  const { code } = instrument(bundle.code, bundle.map, pathToFileURL('game.mjs').href, NEEDED);
  return importBundle({ code: asLoader(code), map: NO_MAP }, name, (exported): Loader => {
    const load = exported as (mutant: number, reach?: object) => Promise<unknown>;
    return async (mutant, reach) => gameIn(await load(mutant, reach));
  });
}

/** Builds a game twice: with a note at each mutant for the baseline, and with every mutant behind the switch. */
export async function loadMutants(mutation: Mutation, name: string): Promise<Mutants> {
  const noting = await importLoader(await mutation.bundle(withNotes), name);
  const switching = await importLoader(await mutation.bundle(withSwitches), name);
  return {
    count: mutation.mutants.length,
    survey: async (reach) => {
      const watch = new ModuleWatch();
      const loaded = await loadWithVariants((listener) =>
        watch.load(listener, () => {
          watch.begin();
          return noting(-1, reach);
        }),
      );
      return { ...loaded, traps: watch.traps };
    },
    load: (mutant) => switching(mutant),
  };
}
