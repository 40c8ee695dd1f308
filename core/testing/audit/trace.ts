import type { Engine } from '../../engine/engine.js';
import { placeOf, saveDifferences } from '../../files/differences.js';
import { captureSave, type Save } from '../../files/save.js';
import { DETERMINISM, Fault, faultOf, NO_ERRORS, type RerunKind } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';

/** The ticks, both included, in which the world is compared after every system and not only at the end. */
export interface Focus {
  readonly from: number;
  readonly to: number;
}

/** The world after one system. */
interface Moment {
  readonly system: string;
  readonly hash: string;
  readonly events: string;
  readonly save: Save | undefined;
}

const CIRCUMSTANCES: Readonly<Record<RerunKind, string>> = {
  twin: 'in a second run with the same seed and input',
  rewind: 'after a rewind to a snapshot',
  reload: 'after a save was loaded into a new simulation',
  watched: 'when the view, bots and properties had looked at the world',
  nudged: 'when it gave another result',
};

const HIDDEN_STATE = 'Look for a value kept outside the world, in a module or a closure.';
/** Bounds a trace's memory. Past it, a difference is still traced to its system, but not to a field. */
const MOST_ENTITY_RECORDS = 150_000;

function eventsOf({ world: { events } }: Engine): string {
  let text = '';
  for (const name in events) for (const event of events[name]) text += ` ${name} ${JSON.stringify(event)}`;
  return text.trim() || 'none';
}

/** The first difference between two states, such as `state.score was 1, but 2`. */
export function contrast(first: Save, second: Save): string | undefined {
  const [difference] = saveDifferences(first, second);
  if (difference?.field === 'random') return 'the count of random draws was one thing, but another';
  return difference && `${placeOf(difference)} was ${difference.first}, but ${difference.second}`;
}

/** What happened in each tick of a run's first playing, which every later playing must match. */
export class Trace {
  /** Set if a system threw in the last tick. */
  error: Fault | undefined = undefined;
  private readonly endings = new Map<number, string>();
  private readonly moments = new Map<number, Moment[]>();
  private entityRecords = 0;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private focus: Focus | undefined,
  ) {}

  endFocus(tick: number): void {
    if (this.focus && tick < this.focus.to) this.focus = { from: this.focus.from, to: tick };
  }

  isInFocus(tick: number): boolean {
    return this.focus !== undefined && tick >= this.focus.from && tick <= this.focus.to;
  }

  /** Notes the tick that `advance` plays. */
  record(engine: Engine, tick: number, advance: () => void, afterSystem?: (system: string) => void): void {
    const moments: Moment[] = [];
    this.error = this.observe(tick, advance, (system) => {
      const hash = this.instrumented.hash(engine);
      const last = moments.at(-1);
      const save = last?.hash === hash ? last.save : this.keep(engine);
      moments.push({ system, hash, events: eventsOf(engine), save });
      afterSystem?.(system);
    });
    if (moments.length > 0) this.moments.set(tick, moments);
    this.endings.set(tick, this.endingOf(engine, this.error));
  }

  /** Throws a `Fault` unless the tick that `advance` plays goes as it first did. */
  compare(engine: Engine, tick: number, advance: () => void, rerun: RerunKind, advice = HIDDEN_STATE): void {
    const moments = this.moments.get(tick) ?? [];
    let index = 0;
    let fault: Fault | undefined;
    const differ = (system: string | undefined, evidence: string): Fault => {
      const lead = system === undefined ? `after tick ${tick}` : `after ${system}`;
      const message = `${lead}, ${evidence} ${CIRCUMSTANCES[rerun]}. ${advice}`.trimEnd();
      return new Fault(DETERMINISM, message, tick, { system, rerun });
    };
    const error = this.observe(tick, advance, (system) => {
      const first = moments[index++];
      if (fault || first === undefined) return;
      const events = eventsOf(engine);
      if (first.hash !== this.instrumented.hash(engine)) {
        fault = differ(system, (first.save && contrast(first.save, captureSave(engine))) ?? 'the world was different');
      } else if (first.events !== events) fault = differ(system, `the events were ${first.events}, but ${events}`);
    });
    if (fault) throw fault;
    const [first, ending] = [this.endings.get(tick), this.endingOf(engine, error)];
    if (first === ending) return;
    const firstError = tick === this.error?.tick ? this.error : undefined;
    const system = (error ?? firstError)?.system;
    if (system)
      throw differ(system, `${firstError?.message ?? 'nothing threw'}, but ${error?.message ?? 'nothing threw'}`);
    const [[hash, outcome], [otherHash, otherOutcome]] = [first ?? '', ending].map((text) => text.split('\n'));
    if (hash === otherHash) throw differ('outcome', `the outcome was ${outcome}, but ${otherOutcome}`);
    throw differ(undefined, 'the world was different');
  }

  /** Plays a tick, and returns the error of a system that threw. */
  private observe(tick: number, advance: () => void, afterSystem: (system: string) => void): Fault | undefined {
    this.instrumented.afterSystem = this.isInFocus(tick) ? afterSystem : undefined;
    try {
      const fault = faultOf(advance);
      if (fault && (fault.property !== NO_ERRORS || fault.stall)) throw fault;
      return fault;
    } finally {
      this.instrumented.afterSystem = undefined;
    }
  }

  private endingOf(engine: Engine, error: Fault | undefined): string {
    return error ? `error in ${error.system}` : `${this.instrumented.hash(engine)}\n${engine.outcome ?? 'none'}`;
  }

  private keep(engine: Engine): Save | undefined {
    if (this.entityRecords > MOST_ENTITY_RECORDS) return undefined;
    const save = this.instrumented.capture(engine);
    this.entityRecords += 1 + save.entities.length;
    return save;
  }
}
