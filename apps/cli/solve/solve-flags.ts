export interface SolveFlags {
  readonly goal: string;
  readonly all?: boolean;
  readonly hints?: boolean;
  readonly seed?: string;
  readonly set?: readonly string[];
  readonly sweep?: string;
  readonly maxStates?: number;
  readonly maxMegabytes?: number;
  readonly seconds?: number;
  readonly out?: string;
  readonly json?: boolean;
}
