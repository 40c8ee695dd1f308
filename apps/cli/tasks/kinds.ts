import { batchKind } from '../batch/kind.js';
import { checkKind } from '../check/kind.js';
import { mutateKind } from '../mutate/kind.js';
import type { TaskKind } from './kind.js';

const TABLE = {
  batch: batchKind,
  check: checkKind,
  mutate: mutateKind,
};

export type KindName = keyof typeof TABLE;
export type TaskOf<Name extends KindName> = Parameters<(typeof TABLE)[Name]['recover']>[0];
export type ResultOf<Name extends KindName> = Awaited<ReturnType<(typeof TABLE)[Name]['recover']>>;

export const KINDS: { readonly [Name in KindName]: TaskKind<TaskOf<Name>, ResultOf<Name>> } = TABLE;
