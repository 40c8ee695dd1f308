import { fileURLToPath, pathToFileURL } from 'node:url';
import remapping from '@jridgewell/remapping';
import type { Game } from 'tickproof';
import { loadWithVariants, type Traps, type Variant } from '../../../core/testing/internal.js';
import '../../transform/install-probes.js';
import { instrument } from '../../transform/instrument.js';
import { ModuleWatch } from '../../transform/module-watch.js';
import { MODULES } from '../../transform/pass.js';
import { bundleGame, type GameBundle } from '../bundle-game.js';
import { importGame, isGameFile, loadGame } from '../load-game.js';
import { withoutLogs } from '../output.js';

/** The game that GAME names, through the source transform, with its variants and the traps that it loaded under. */
export async function loadInstrumented(
  name: string,
  plain?: GameBundle,
): Promise<{ game: Game; variants: Variant[]; traps: Traps }> {
  const bundle = instrumentBundle(plain ?? (await bundleOf(name)));
  const watch = new ModuleWatch();
  let loads = 0;
  const loaded = await loadWithVariants((listener) => {
    const restoreLogs = loads++ > 0 ? withoutLogs() : undefined;
    return watch.load(listener, () => importGame(bundle, name)).finally(restoreLogs);
  });
  return { ...loaded, traps: watch.traps };
}

async function bundleOf(name: string): Promise<GameBundle> {
  if (isGameFile(name)) return bundleGame(name);
  // This refuses an unknown name.
  await loadGame(name);
  return bundleGame(fileURLToPath(new URL(`sources/${name}.js`, import.meta.url)));
}

function instrumentBundle({ code, map }: GameBundle): GameBundle {
  const instrumented = instrument(code, map, pathToFileURL('game.mjs').href);
  return {
    // The first line is the bundler's own, so no place in the map moves.
    code: `${MODULES}.begin();${instrumented.code}\n${MODULES}.end();`,
    map: remapping([instrumented.map, map], () => null, true).toString(),
  };
}
