import { createRequire } from 'node:module';
import { InputError } from 'tickproof';

interface Peers {
  readonly bullmq: typeof import('bullmq');
  readonly ioredis: typeof import('ioredis');
}

/** Loads an optional package. Both are CommonJS, and `import` would take twice as long, to scan them for exports. */
export function peer<Name extends keyof Peers>(name: Name): Peers[Name] {
  try {
    return createRequire(import.meta.url)(name);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw cause;
    throw new InputError('a queue needs BullMQ; install it with: npm install bullmq ioredis', {}, { cause });
  }
}
