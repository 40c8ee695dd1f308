import { type Game, type Replay, type Simulation, SystemError, startReplay } from 'tickproof';
import { captureSave, type Difference, saveDifferences, worldDifferences } from '../../core/files/internal.js';
import { engineOf, HoldReader } from '../../core/play/internal.js';

/** What differs at one tick. */
export interface Finding {
  readonly tick: number;
  readonly differences: readonly Difference[];
}

/** A replay being played. */
export interface Playback {
  readonly replay: Replay;
  readonly simulation: Simulation;
  hasMore(): boolean;
  step(): void;
}

export function createPlayback(game: Game, replay: Replay): Playback {
  const simulation = startReplay(game, replay);
  const script = new HoldReader(replay.inputs);
  const hasMore = (): boolean => script.hasMore() && simulation.outcome === undefined && !engineOf(simulation).failure;
  const step = (): void => {
    try {
      simulation.step(...script.read());
    } catch (error) {
      if (!(error instanceof SystemError)) throw error;
    }
  };
  return { replay, simulation, hasMore, step };
}

/**
 * Plays two replays side by side. Gives the first tick at which they differ; if only the input or the random state
 * does, also the first tick at which the worlds do.
 */
export function compareReplays(one: Playback, other: Playback): Finding[] {
  const [first, second] = [one.simulation, other.simulation];
  const about = (field: string, tick: number, a: string, b: string): Finding => ({
    tick,
    differences: [{ entity: undefined, field, first: a, second: b }],
  });
  // One may have begun from a save.
  while (first.tick < second.tick && one.hasMore()) one.step();
  while (second.tick < first.tick && other.hasMore()) other.step();
  if (first.tick !== second.tick)
    return [about('tick', Math.min(first.tick, second.tick), `${first.tick}`, `${second.tick}`)];

  const findings: Finding[] = [];
  for (; ; one.step(), other.step()) {
    const { tick } = first;
    if (findings.length > 0) {
      const differences = [...worldDifferences(first.inspect(), second.inspect())];
      if (differences.length > 0) return [...findings, { tick, differences }];
    } else if (first.hash() !== second.hash() || first.outcome !== second.outcome) {
      const [a, b] = [captureSave(first), captureSave(second)];
      findings.push({ tick, differences: [...saveDifferences(a, b)] });
      if (!worldDifferences(a, b).next().done) return findings;
    }
    if (!one.hasMore() || !other.hasMore()) break;
  }
  if (findings.length > 0) return findings;

  const status = (playback: Playback): string => (playback.hasMore() ? 'goes on' : 'ends');
  if (one.hasMore() !== other.hasMore()) return [about('run', first.tick, status(one), status(other))];
  // The same inputs, recorded where the game ran differently.
  const recorded = new Map(other.replay.hashes.map(({ tick, hash }) => [tick, hash]));
  const odd = one.replay.hashes.find(({ tick, hash }) => (recorded.get(tick) ?? hash) !== hash);
  return odd ? [about('recorded hash', odd.tick, odd.hash, `${recorded.get(odd.tick)}`)] : [];
}
