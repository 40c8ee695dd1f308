import type { Warnings } from './warnings.js';

interface Usage {
  /** By system, whether it has ever found the event when it looked. */
  readonly readers: Map<number, boolean>;
  /** By system, the tick in which it first emitted it. */
  readonly emitters: Map<number, number>;
}

/** Finds systems that look for an event only before it is emitted, and so never see it. Systems count from 0. */
export class EventOrder {
  private readonly usages = new Map<string, Usage>();

  constructor(private readonly systemNames: readonly string[]) {}

  usageOf(event: string): Usage {
    const usage = this.usages.get(event) ?? { readers: new Map(), emitters: new Map() };
    this.usages.set(event, usage);
    return usage;
  }

  warn(warnings: Warnings): void {
    const { systemNames } = this;
    // A system that is listed twice may be meant to see the event only the second time.
    const functionOf = (system: number): string => systemNames[system].replace(/ #\d+$/, '');
    for (const [event, { readers, emitters }] of this.usages) {
      const [first, tick] = [...emitters].filter(([system]) => system >= 0).sort(([a], [b]) => a - b)[0] ?? [-1];
      const served = [...readers]
        .filter(([system, hasSeen]) => system >= 0 && hasSeen)
        .map(([system]) => functionOf(system));
      for (const reader of readers.keys()) {
        if (reader < 0 || reader >= first || served.includes(functionOf(reader))) continue;
        const [early, late] = [systemNames[reader], systemNames[first]];
        const evidence = `${early} reads events.${event} before ${late} emits it, as at tick ${tick}`;
        warnings.add(
          'event order',
          `${event} ${early}`,
          `${evidence}; events last for one tick, so list ${early} after ${late}`,
        );
      }
    }
  }
}
