import type { Engine } from '../engine/engine.js';
import { formatValue } from '../errors.js';
import type { Scene, Shape } from '../scene.js';
import type { Store } from '../storage/store.js';

const COLORS = ['#ffd166', '#4cc9f0', '#ef476f', '#06d6a0', '#c77dff', '#f78c6b', '#e9ecef', '#90be6d'];
const SMALLEST_SIDE = 16;
const MARKS_ACROSS = 32;

/** Rounds up to a power of two, so that the picture is not rescaled each time something moves. */
function sideFor(reach: number): number {
  let side = SMALLEST_SIDE;
  while (side < reach) side *= 2;
  return side;
}

/** The room that one axis needs before 0, and in all. */
function rangeOf(values: ArrayLike<number>, entities: readonly number[]): [before: number, size: number] {
  let [lowest, highest] = [0, 0];
  for (const entity of entities) {
    lowest = Math.min(lowest, values[entity]);
    highest = Math.max(highest, values[entity]);
  }
  const before = lowest < 0 ? sideFor(-lowest) : 0;
  return [before, before + sideFor(highest + 1)];
}

/** A mark for every `Position`, lettered by the entity's rarest component. */
function marksOf(store: Store): Pick<Scene, 'width' | 'height' | 'shapes'> {
  const position = store.arena.components.find(({ name }) => name === 'Position');
  const [xs, ys] = ['x', 'y'].map(
    (axis) => position?.fields.find(({ name }) => name === axis)?.column ?? new Uint8Array(store.highestId + 1),
  );
  const placed = position
    ? store.ownerList(position.index).filter((entity) => Number.isFinite(xs[entity] + ys[entity]))
    : [];
  const [[left, width], [top, height]] = [rangeOf(xs, placed), rangeOf(ys, placed)];
  const size = Math.max(1, Math.max(width, height) / MARKS_ACROSS);

  // Entities of one archetype look alike, so the rest is worked out for each archetype.
  const sizes: number[] = [];
  for (const entity of placed) sizes[store.archetype(entity).id] = (sizes[store.archetype(entity).id] ?? 0) + 1;
  const counts = store.layout.components.map(() => 0);
  sizes.forEach((count, id) => {
    for (const { index } of store.archetypes.byId[id].components) counts[index] += count;
  });
  const looks = sizes.map((_, id) => {
    const { components } = store.archetypes.byId[id];
    const others = components.filter(({ name }) => name !== 'Position');
    const [{ name, index } = components[0]] = others.sort((a, b) => counts[a.index] - counts[b.index]);
    return { color: COLORS[index % COLORS.length], glyph: name[0] };
  });

  const shapes = placed.map((entity): Shape => {
    const { color, glyph } = looks[store.archetype(entity).id];
    return { kind: 'ellipse', x: left + xs[entity], y: top + ys[entity], width: size, height: size, color, glyph };
  });
  return { width, height, shapes };
}

/** The scene of a game without a view: its marks, and `state`. */
export function plainView({ store, state, tick }: Engine): Scene {
  const status = Object.entries(state.members).map(([name, value]) => `${name} ${formatValue(value)}`);
  return { ...marksOf(store), background: '#1b2230', hud: [[`tick ${tick}`, ...status].join('  ')] };
}
