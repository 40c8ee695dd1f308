import type { Controls } from '../../input.js';
import { addHold, addTaps, addTapsAndHold, repeatEnd } from './additions.js';
import { EDITS, editTwice, retap, shiftAxis } from './revisions.js';
import type { Material, Variation } from './variation.js';

/** The ways to vary a run under these controls. */
export function variationsFor({ axes = {} }: Controls): ((material: Material) => Variation)[] {
  const ofAxes = Object.keys(axes).length > 0 ? [shiftAxis] : [];
  return [addHold, addTaps, addTapsAndHold, repeatEnd, ...ofAxes, ...EDITS, retap, editTwice];
}
