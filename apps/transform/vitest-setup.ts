// The plugin's setup file, which vitest runs before each test file.
import type { Game } from 'tickproof';
import { beforeAll, vi } from 'vitest';
import { loadWithVariants, type Variant } from '../../core/testing/internal.js';
import { probes } from './install-probes.js';
import { ModuleWatch } from './module-watch.js';

const watch = new ModuleWatch();
watch.isRepeating = true;
const variantsByGame = new Map<Game, Variant[]>();

const isGame = (value: unknown): value is Game => Array.isArray((value as Game)?.systems);

/** A game that is spread into another with the same rules, say to add properties, has the same variants. */
const hasSameRules = (one: Game, other: Game): boolean =>
  (['schema', 'setup', 'systems', 'outcome'] as const).every((part) => one[part] === other[part]);

probes.hostFor = (game) => ({
  traps: watch.traps,
  variants: [...variantsByGame].find(([known]) => hasSameRules(known, game as Game))?.[1],
});

// By now the test file's imports have loaded. `checkGame` is synchronous, so it could not load them again itself.
beforeAll(async () => {
  if (!watch.hasSeenCall) return;
  const modules: [string, Record<string, unknown>][] = [];
  for (const id of [...watch.gameModules]) modules.push([id, await vi.importActual(id)]);
  for (const [id, exported] of modules) {
    // The first of these loads stands for the one that the test has imported.
    let loads = 0;
    const { variants } = await loadWithVariants((listener) => {
      watch.isRepeating = loads++ === 0;
      vi.resetModules();
      return watch.load(listener, () => vi.importActual(id));
    });
    for (const [name, game] of Object.entries(exported)) {
      if (isGame(game))
        variantsByGame.set(
          game,
          variants.map((variant) => ({ ...variant, game: variant.game[name] as Game })),
        );
    }
  }
  // A later import must not get a nudged module.
  vi.resetModules();
}, 60_000);
