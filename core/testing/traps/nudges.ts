import { parseSite, type Source, sourceOf } from '../../files/stack.js';
import type { Game } from '../../game.js';
import { FirstResults } from './first-results.js';
import { ADVICE, type Kind } from './trapped-calls.js';
import type { LoadListener } from './traps.js';

/*
 * What a module computes while it loads may be meant for the view alone, so a trapped call there is no fault in itself.
 * The module is loaded again with those results as another machine might give them, and the audit plays both games.
 */

/** The game as it is when some calls made on loading gave other results. */
export interface Variant<Loaded = Game> {
  readonly game: Loaded;
  /** The one place whose results were nudged, and what is wrong with it. Absent if all were. */
  readonly culprit?: { readonly message: string; readonly source: Source | undefined };
}

interface Place {
  readonly deed: string;
  readonly kind: Kind;
  readonly source: Source | undefined;
}

/** A stack is slow to read, and a table may take thousands of sines. Most calls are put where the last like it was. */
const LOCATED_CALLS = 200;
const LOCATING_PERIOD = 251;
/** More places are still nudged all together, but a fault that they cause has no line. */
const MOST_PLACES = 8;
const OVER_A_YEAR_MS = 37_000_001_237;

function nudge(result: unknown, { kind, deed }: Place, sign: number, earlierCalls: number): unknown {
  if (kind === 'order') return (result as unknown[]).reverse();
  if (typeof result === 'string') return sign > 0 ? `${result}~` : result.slice(1);
  // A clock also runs at another pace.
  const shift = sign * OVER_A_YEAR_MS + 1009 * earlierCalls;
  if (typeof result !== 'number') {
    const date = result as { getTime?(): number; setTime(time: number): void } | undefined;
    if (date?.getTime) date.setTime(date.getTime() + shift);
    return result;
  }
  if (kind === 'inexact') return result * (1 + sign * Number.EPSILON);
  // Later draws differ of themselves, and a loop may be waiting for them to.
  if (kind === 'chance') return earlierCalls > 0 ? result : sign > 0 ? 1 - Number.EPSILON : 0;
  if (kind === 'clock') return result + shift;
  return /Compare|Collator/.test(deed) ? -result : result + sign;
}

/** Loads a game, and its variants if it needs any. `load` must run the modules anew, with this listener on the traps. */
export async function loadWithVariants<Loaded>(
  load: (listener: LoadListener) => Promise<Loaded>,
): Promise<{ game: Loaded; variants: Variant<Loaded>[] }> {
  const places = new Map<string, Place>();
  const latest = new Map<string, Place>();
  const calls: Place[] = [];
  const firstResults = new FirstResults();
  const game = await load((deed, kind, result, site) => {
    if (kind === 'deferred') return result;
    let place = latest.get(site ?? deed);
    if (place === undefined || calls.length < LOCATED_CALLS || calls.length % LOCATING_PERIOD === 0) {
      const source = site === undefined ? sourceOf(new Error()) : parseSite(site);
      const key = JSON.stringify([deed, source]);
      place = places.get(key) ?? { deed, kind, source };
      places.set(key, place);
      latest.set(site ?? deed, place);
    }
    firstResults.settle(calls.length, kind, result);
    calls.push(place);
    return result;
  });

  const variants: Variant<Loaded>[] = [];
  const each = [...places.values()].slice(0, MOST_PLACES);
  for (const only of places.size > 1 ? [undefined, ...each] : each) {
    for (const sign of [1, -1]) {
      const counts = new Map<Place, number>();
      let index = 0;
      const listener: LoadListener = (deed, kind, result, site) => {
        if (kind === 'deferred') return result;
        const expected = calls[index++];
        const place = expected?.deed === deed ? expected : latest.get(site ?? deed);
        if (place === undefined) return result;
        if (only !== undefined && place !== only) {
          return place === expected ? firstResults.settle(index - 1, kind, result) : result;
        }
        const count = counts.get(place) ?? 0;
        counts.set(place, count + 1);
        return nudge(result, place, sign, count);
      };
      const culprit = only && {
        message: `a module ${only.deed} while it loaded, which ${ADVICE[only.kind]}`,
        source: only.source,
      };
      // A module that refuses to load with such a result has made sure of it.
      const variant = await load(listener).catch(() => undefined);
      if (variant) variants.push({ game: variant, culprit });
    }
  }
  return { game, variants };
}
