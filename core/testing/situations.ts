import type { Engine } from '../engine.js';
import type { Archive, Aspect } from './archive.js';
import type { Probe } from './probe.js';
import { GAUGE_WORK } from './work.js';

/** Tells the archive which situations a run comes into. */
export interface Scout {
  /** Called after each tick, and with `isMoving` false at a run's start, which is no visit. */
  look(isMoving: boolean): void;
}

/** Staying alive is progress too: each span of this many ticks is a situation. */
const AGE_TICKS = 256;
/** A gauge with more values than this is read half as finely, so a timer or a score cannot flood the archive. */
const MOST_READINGS = 192;
const FINEST_STEP = 1 / 64;
/** A gauge that changes in more of the ticks than this is a clock. */
const CLOCK_RATE = 0.9;
const RATE_TICKS = 2048;
/** How many entities are followed of those that, after setup, are alone in having some component. */
const MOST_LONERS = 4;

/** Visits a situation when the key differs from the last one. */
function follow(archive: Archive, weight: number, keyNow: () => number | string): Scout {
  const aspect = archive.addAspect(weight);
  let last: number | string | undefined;
  return {
    look: (isMoving) => {
      const key = keyNow();
      if (isMoving && key !== last) archive.visit(aspect, key);
      last = key;
    },
  };
}

export function scoutsFor(probe: Probe, engine: Engine, archive: Archive): Scout[] {
  const age = follow(archive, 1, () => Math.floor(engine.tick / AGE_TICKS));
  if (probe.game.explore) return [age, follow(archive, 12, () => probe.explore(engine))];
  const { state } = engine.world;
  const { store } = engine;
  const entries = Object.keys(state).map((name) => () => state[name]);
  // A game may keep its progress in entities instead: in how many there are, or in the values of a player's.
  const owners = store.arena.components.map((component) => store.ownersOf(component));
  const counts = owners.map((set) => () => set.peek(store.turn).length);
  const singles = owners.map((set) => set.peek(store.turn)).filter(({ length }) => length === 1);
  const loners = [...new Set([...singles.flat(), 1])].slice(0, MOST_LONERS);
  const fieldsOf = (entity: number): (() => number)[] =>
    store.arena.components
      .filter(({ mask, bit }) => mask[entity] & bit)
      .flatMap(({ fields }) =>
        fields.map(
          ({ column }) =>
            () =>
              Math.floor(column[entity]),
        ),
      );
  return [
    age,
    new Panel(probe, archive, entries, 8),
    new Panel(probe, archive, counts, 2),
    ...loners.map((entity) => new Panel(probe, archive, fieldsOf(entity), 4 / loners.length)),
  ];
}

interface Gauge {
  readonly read: () => number;
  readonly aspect: Aspect;
  step: number;
  reading: number;
  changes: number;
  isClock: boolean;
}

/** Numbers whose every new value is a situation, as is every new combination of those that are not clocks. */
class Panel implements Scout {
  private readonly gauges: readonly Gauge[];
  private readonly combined: Aspect;
  private ticks = 0;

  constructor(
    private readonly probe: Probe,
    private readonly archive: Archive,
    reads: readonly (() => number)[],
    weight: number,
  ) {
    this.gauges = reads.map((read) => {
      const aspect = archive.addAspect(weight / reads.length);
      return { read, aspect, step: FINEST_STEP, reading: 0, changes: 0, isClock: false };
    });
    this.combined = archive.addAspect(weight / 2);
  }

  look(isMoving: boolean): void {
    this.probe.work += GAUGE_WORK * this.gauges.length;
    let hasChanged = false;
    for (const gauge of this.gauges) {
      const reading = Math.floor(gauge.read() / gauge.step) || 0;
      if (reading === gauge.reading) continue;
      gauge.reading = reading;
      if (!isMoving) continue;
      gauge.changes++;
      hasChanged ||= !gauge.isClock;
      this.archive.visit(gauge.aspect, reading);
      if (gauge.aspect.known.size > MOST_READINGS) this.coarsen(gauge);
    }
    if (hasChanged && this.gauges.length > 1) this.archive.visit(this.combined, this.combination());
    if (isMoving && ++this.ticks === RATE_TICKS) {
      for (const gauge of this.gauges) if (gauge.changes > CLOCK_RATE * RATE_TICKS) this.markClock(gauge);
    }
  }

  private combination(): number {
    let key = 0;
    for (const { reading, isClock } of this.gauges) {
      if (!isClock) key = Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) + (reading | 0);
    }
    return key & 0x3fff_ffff;
  }

  private coarsen(gauge: Gauge): void {
    while (gauge.aspect.known.size > MOST_READINGS) {
      gauge.step *= 2;
      gauge.reading = Math.floor(gauge.reading / 2);
      this.archive.regroup(gauge.aspect, (key) => Math.floor(key / 2));
    }
    if (!gauge.isClock) this.archive.regroup(this.combined, () => undefined);
  }

  private markClock(gauge: Gauge): void {
    gauge.isClock = true;
    this.archive.regroup(this.combined, () => undefined);
  }
}
