import type { Renderer, Simulation } from 'tickproof';
import type { Match } from 'tickproof/net';

/**
 * Stands between a match and the screen and speakers. A game's last tick shows and sounds its result, so that tick is
 * held back until it is confirmed. Call `present` once a frame.
 */
export function withoutPredictedEnding(
  simulation: Simulation,
  match: Pick<Match, 'outcome'>,
  screen: Pick<Renderer, 'draw'>,
  sound: Pick<Renderer, 'onTick'>,
): { readonly renderer: Renderer; present(): void } {
  let undrawn: Parameters<Renderer['draw']> | undefined;
  let hasSoundedEnding = false;
  return {
    renderer: {
      draw: (...given) => {
        undrawn = given;
      },
      onTick: (world) => {
        if (simulation.outcome === undefined) sound.onTick?.(world);
      },
      close: () => {},
    },
    present: () => {
      if (simulation.outcome !== match.outcome) return;
      if (undrawn) screen.draw(...undrawn);
      undrawn = undefined;
      if (match.outcome === undefined || hasSoundedEnding) return;
      hasSoundedEnding = true;
      sound.onTick?.(simulation.world);
    },
  };
}
