import { counted } from './format-report.js';
import type { InstrumentedGame } from './harness/instrumented-game.js';
import type { Settings } from './harness/settings.js';
import type { Statistics } from './harness/statistics.js';

/** Under a minute and a half of play, at 60 ticks a second. */
const FEW_TICKS = 5000;
const PARTS_NAMED = 3;

/** Warns if a search ran out of time or budget after too few ticks to mean much, and says what used it up. */
export function warnIfLittlePlayed(instrumented: InstrumentedGame, settings: Settings, statistics: Statistics): void {
  const { guard, deadline, budget, warnings } = instrumented;
  const { ticks, runs, searchWork } = statistics;
  if (settings.replay || settings.lastTick === 0 || ticks >= FEW_TICKS || runs >= (settings.runs ?? Infinity)) return;
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const slowest = [...guard.profile].sort(([, a], [, b]) => b - a).slice(0, PARTS_NAMED);
  const parts = slowest.map(([name, ms]) => `${name} took ${percent(ms / deadline.elapsedMs)}`);
  const time = parts.length > 0 ? ` Of the time, ${parts.join(', ')}.` : '';
  const work = `The determinism audit did ${percent(1 - searchWork / budget.spent)} of the work.`;
  const played = `only ${counted(ticks, 'tick')} in ${counted(runs, 'run')}, with up to ${statistics.mostEntities} entities`;
  warnings.add(
    'little played',
    '',
    `the search played ${played}.${time} ${work} Search for longer, or fix options that make the game smaller.`,
  );
}
