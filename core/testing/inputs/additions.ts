// Variations that add input to the end of a run.
import { ticksOf } from '../../holds.js';
import { someTicks } from './styles.js';

import {
  lastInput,
  type Material,
  released,
  repeated,
  repeating,
  someEnd,
  someInput,
  someLength,
  type Variation,
} from './variation.js';

export function addHold(material: Material): Variation {
  const actions = someInput(material, lastInput(material.holds));
  return repeating([{ ticks: 1, actions }], 1 << material.doublings);
}

export function addTaps(material: Material): Variation {
  const { random, holds, doublings } = material;
  const taps = Array.from({ length: random.pick([1, 1, 1, 2, 3]) }, () => someInput(material, lastInput(holds)));
  const rest = random.chance(0.6) ? 1 : someLength(material);
  const pattern = taps.flatMap((actions) => [
    { ticks: rest, actions: released(actions) },
    { ticks: 1, actions },
  ]);
  return repeating(pattern, Math.ceil((1 << doublings) / ticksOf(pattern)));
}

/** Taps that lead somewhere else, and then a hold. */
export function addTapsAndHold(material: Material): Variation {
  const { random, holds, doublings } = material;
  const lead = [0, 1].slice(random.int(0, 1)).flatMap(() => {
    const actions = someInput(material, lastInput(holds));
    const tap = [
      { ticks: 1, actions: released(actions) },
      { ticks: random.chance(0.6) ? 1 : someLength(material), actions },
    ];
    return repeated(tap, someTicks(random, doublings >> 1));
  });
  const rest = (random.chance(0.5) ? addHold : addTaps)(material);
  return { ...rest, apply: (amount) => [...lead, ...rest.apply(amount)] };
}

export function repeatEnd(material: Material): Variation {
  const end = someEnd(material);
  return repeating(end, Math.ceil((1 << material.doublings) / Math.max(1, ticksOf(end))));
}
