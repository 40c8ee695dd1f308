import { engineOf } from '../../engine/create-simulation.js';
import { Engine } from '../../engine/engine.js';
import { formatValue, InputError, SystemError } from '../../errors.js';
import { placeOf, worldDifferences } from '../../files/differences.js';
import { openSave } from '../../files/load-save.js';
import { type Game, type System, systemName } from '../../game.js';
import { takeTicks } from '../../holds.js';
import { playHolds } from '../../play/run-loop.js';
import type { Inspection, World } from '../../world.js';
import type { TestCase } from '../harness/fault.js';
import { traceWorld, type Write } from './traced-world.js';

/** What one system did in a tick, a line for each value and event. */
export interface SystemChanges {
  readonly system: string;
  readonly changes: readonly string[];
}

export interface TickObserver {
  /** Writes are traced from this tick on. By default, only in the last. */
  readonly firstTick?: number;
  /** Called from within the system that writes. */
  write?(write: Write, system: string, tick: number): void;
  /** Called in the last tick: before its first system, with no name, and after each system and `outcome`. */
  after?(system: string | undefined, engine: Engine): void;
}

const MOST_STEPS_SHOWN = 6;

export function valueChanges(before: Inspection, after: Inspection): string[] {
  return [...worldDifferences(before, after)].map((difference) => {
    const { entity, field, first, second } = difference;
    if (field !== 'exists') return `${placeOf(difference)}: ${first} -> ${second}`;
    return `entity ${entity} ${first === 'no' ? second.replace('yes', 'spawned') : first.replace('yes', 'despawned')}`;
  });
}

export function eventLines({ world }: Engine): string[][] {
  return Object.entries(world.events).map(([name, list]) =>
    list.map((event) =>
      ['event', name, ...Object.entries(event).map(([field, value]) => `${field}=${formatValue(value)}`)].join(' '),
    ),
  );
}

/** The values that a system changed and changed back, which no comparison of worlds can show. */
function roundTrips(writes: ReadonlyMap<string, readonly Write[]>): string[] {
  return [...writes]
    .filter(
      ([, steps]) =>
        steps.length > 1 && steps[0].from === steps[steps.length - 1].to && steps.some(({ from, to }) => from !== to),
    )
    .map(([place, steps]) => {
      const values = [steps[0].from, ...steps.map(({ to }) => to)];
      if (values.length > MOST_STEPS_SHOWN)
        values.splice(MOST_STEPS_SHOWN - 2, values.length - MOST_STEPS_SHOWN + 1, '…');
      return `${place}: ${values.join(' -> ')}`;
    });
}

/** Plays a run to a tick, and returns what each system changed in it. Tick 0 is `setup`. */
export function traceTick(game: Game, testCase: TestCase, tick: number, observer: TickObserver = {}): SystemChanges[] {
  const trace: SystemChanges[] = [];
  const writes = new Map<string, Write[]>();
  let engine: Engine;
  let running: string | undefined;
  let seen: { values: Inspection; events: string[][] } | undefined;
  let traced: World | undefined;

  // A system's work is looked at when the next one starts, because by then the engine has tidied up after it.
  const handOver = (next: string | undefined): void => {
    if (engine.tick === tick) {
      const [last, now] = [seen, { values: engine.inspect(), events: eventLines(engine) }];
      if (last && running !== undefined) {
        const events = now.events.flatMap((lines, index) => lines.slice(last.events[index].length));
        const outcome = running === 'outcome' && engine.outcome !== undefined ? [`outcome: ${engine.outcome}`] : [];
        const changes = [...outcome, ...events, ...valueChanges(last.values, now.values), ...roundTrips(writes)];
        if (changes.length > 0) trace.push({ system: running, changes });
      }
      observer.after?.(last && running, engine);
      seen = now;
    }
    writes.clear();
    running = next;
  };
  const write = (made: Write): void => {
    const steps = writes.get(made.place) ?? [];
    steps.push(made);
    writes.set(made.place, steps);
    observer.write?.(made, running ?? '', engine.tick);
  };
  const watch =
    (name: string, system: System): System =>
    (world) => {
      if (world.tick < (observer.firstTick ?? tick)) return system(world);
      handOver(name);
      traced ??= traceWorld(world, game.schema, { write });
      system(traced);
    };
  const watched: Game = {
    ...game,
    setup: watch('setup', game.setup),
    systems: game.systems.map((system, index) => watch(systemName(game.systems, index), system)),
    outcome: (world) => {
      if (engine && world.tick === tick) handOver('outcome');
      return game.outcome?.(world);
    },
  };

  const { seed, options, start, inputs } = testCase;
  try {
    engine = start ? engineOf(openSave(watched, start)) : new Engine(watched, options);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
  try {
    if (!start) engine.reset(seed);
    playHolds(engine, takeTicks(inputs, tick - engine.tick));
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
  }
  handOver(undefined);
  return trace;
}
