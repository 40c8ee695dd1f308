import type { Schema } from '../schema.js';

/** The schema of a shared system: these components, and nothing else that it may rely on. */
export type Having<Components extends Schema['components']> = Schema<
  Components,
  never,
  never,
  Record<never, never>,
  unknown,
  Record<never, never>
>;
