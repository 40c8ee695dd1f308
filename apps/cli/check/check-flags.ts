import type { RunnerFlags } from '../tasks/open-runner.js';

export interface CheckFlags extends RunnerFlags {
  readonly sameAs?: string;
  readonly seed?: string;
  readonly runs?: number;
  readonly seconds?: number;
  readonly ticks?: number;
  readonly set?: readonly string[];
  /** False for `--no-bot`. */
  readonly bot?: readonly string[] | false;
  readonly replay?: string;
  readonly require?: readonly string[];
  readonly strict?: boolean;
  readonly timeout: number;
  readonly corpus?: string;
  readonly lcov?: string;
  readonly out?: string;
  readonly json?: boolean;
}
