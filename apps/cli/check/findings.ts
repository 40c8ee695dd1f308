import * as v from 'valibot';
import { type CheckPart, mergeParts, type TestCase, withoutPrefixes } from '../../../core/testing/internal.js';
import type { GameSource } from '../load-game.js';
import { integer } from '../tasks/fields.js';
import { packPart, unpackPart } from './packing.js';
import { PACKED_PART, TEST_CASE } from './task.js';

/** Of each of the two lists, so that a long check on many machines does not grow. */
const MOST_RUNS = 1000;
/** A search plays what is shared before it searches, so that is at most this share of the ticks of an average one. */
const SHARED_TICKS = 0.25;

export const SAVED_FINDINGS = v.object({
  parts: integer(0),
  merged: v.optional(PACKED_PART),
  firsts: v.array(TEST_CASE),
  others: v.array(TEST_CASE),
});

type SavedFindings = v.InferOutput<typeof SAVED_FINDINGS>;

export const ticksIn = (runs: readonly TestCase[]): number =>
  runs.reduce((sum, { inputs }) => inputs.reduce((total, { ticks }) => total + ticks, sum), 0);

function reachOf(part: CheckPart | undefined): number {
  const taken = part?.coverage.filter(({ byRules }) => byRules > 0) ?? [];
  return taken.length + Object.values(part?.report.sometimes ?? {}).filter((count) => count > 0).length;
}

/** What the finished searches of a check have found. */
export class Findings {
  parts = 0;
  /** Without its corpus. */
  merged: CheckPart | undefined = undefined;
  /** The runs of the searches that were first to reach a branch or a `sometimes`, and those of the rest. Latest first. */
  private firsts: readonly TestCase[] = [];
  private others: readonly TestCase[] = [];

  constructor(private readonly source: GameSource) {}

  get hasFailingRun(): boolean {
    return this.merged?.report.failure?.replay !== undefined;
  }

  add(part: CheckPart): void {
    const { merged } = this;
    this.parts++;
    this.merged = mergeParts([...(merged ? [merged] : []), { ...part, corpus: [] }]);
    const list = reachOf(this.merged) > reachOf(merged) ? 'firsts' : 'others';
    this[list] = [...part.corpus, ...this[list]].slice(0, MOST_RUNS);
  }

  /** The runs for the next search to start from. */
  shared(): TestCase[] {
    let ticksLeft = (SHARED_TICKS * (this.merged?.report.ticks ?? 0)) / this.parts;
    const fits = (run: TestCase): boolean => {
      const ticks = ticksIn([run]);
      if (ticks > ticksLeft) return false;
      ticksLeft -= ticks;
      return true;
    };
    return withoutPrefixes([...this.firsts, ...this.others].filter(fits));
  }

  whole(): CheckPart | undefined {
    return this.merged && { ...this.merged, corpus: [...this.firsts, ...this.others] };
  }

  save(): SavedFindings {
    const { parts, merged, firsts, others } = this;
    return { parts, merged: merged && packPart(merged, this.source), firsts: [...firsts], others: [...others] };
  }

  restore({ merged, ...rest }: SavedFindings): void {
    Object.assign(this, rest);
    this.merged = merged && mergeParts([unpackPart(merged, this.source)]);
  }
}
