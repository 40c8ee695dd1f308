// Instrumented code calls the probes through a global. Importing this module sets it.
import { getHeapStatistics } from 'node:v8';
import { Probes } from '../../core/testing/internal.js';
import { PROBES } from './pass.js';

// Taken now, so that neither a trap nor a test's fake timers stand in the way.
const now = performance.now.bind(performance);

const host = globalThis as { [PROBES]?: Probes };
host[PROBES] ??= new Probes({ now, heapBytes: () => getHeapStatistics().used_heap_size });

export const probes: Probes = host[PROBES];
