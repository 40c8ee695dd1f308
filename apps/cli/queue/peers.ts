import { InputError } from 'tickproof';

/** For the `catch` of an import that reaches BullMQ and ioredis, which are optional. */
export function nameMissingPeers(cause: NodeJS.ErrnoException): never {
  if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
  throw new InputError('a queue needs BullMQ; install it with: npm install bullmq ioredis', {}, { cause });
}
