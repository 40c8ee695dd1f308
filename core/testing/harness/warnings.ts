import { formatSource, type Source } from '../../files/stack.js';
import { Fault } from './fault.js';

/** Something suspect that was allowed. */
export interface Warning {
  readonly kind: 'not a number' | 'event order' | 'overflow' | 'little played' | 'not compared';
  readonly message: string;
}

const MOST_WARNINGS = 50;

/** Collects one warning for each subject. */
export class Warnings {
  /** In a strict check, the fault that the running tick has earned. */
  fault: Fault | undefined = undefined;
  private readonly bySubject = new Map<string, Warning>();

  constructor(private readonly isStrict: boolean) {}

  get list(): Warning[] {
    return [...this.bySubject.values()];
  }

  /** What each of the list is about. */
  get subjects(): string[] {
    return [...this.bySubject.keys()];
  }

  has(kind: Warning['kind'], subject: string): boolean {
    return this.bySubject.has(`${kind} ${subject}`);
  }

  add(kind: Warning['kind'], subject: string, message: string): void {
    if (!this.has(kind, subject) && this.bySubject.size < MOST_WARNINGS)
      this.bySubject.set(`${kind} ${subject}`, { kind, message });
  }

  /** For what the running system or view has just done, which a replay can therefore show again. */
  raise(
    kind: Warning['kind'],
    subject: string,
    tick: number,
    system: string,
    describe: () => readonly [string, Source | undefined],
  ): void {
    if (this.isStrict ? this.fault !== undefined : this.has(kind, subject)) return;
    const [deed, source] = describe();
    const message = `at tick ${tick}, ${system} ${deed}`;
    this.add(kind, subject, `${message}${formatSource(source)}`);
    if (this.isStrict)
      this.fault = new Fault(kind, message, tick, { system, source, rerun: system === 'view' ? 'watched' : undefined });
  }
}
