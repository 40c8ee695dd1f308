import { formatValue } from '../errors.js';
import type { Scene, Shape } from '../scene.js';
import type { Inspection } from '../world.js';

const COLORS = ['#ffd166', '#4cc9f0', '#ef476f', '#06d6a0', '#c77dff', '#f78c6b', '#e9ecef', '#90be6d'];
const SMALLEST_SIDE = 16;
const MARKS_ACROSS = 32;

/** Rounds up to a power of two, so that the picture is not rescaled each time something moves. */
function sideFor(reach: number): number {
  let side = SMALLEST_SIDE;
  while (side < reach) side *= 2;
  return side;
}

/** The scene of a game without a view: a mark for every `Position`, lettered by its rarest component, and `state`. */
export function plainView({ tick, state, entities }: Inspection, componentNames: readonly string[]): Scene {
  const placed = entities.flatMap((entity) => {
    const { x = 0, y = 0 } = entity.Position ?? {};
    return entity.Position && Number.isFinite(x + y) ? [{ x, y, names: Object.keys(entity) }] : [];
  });
  const range = (axis: 'x' | 'y'): [number, number] => {
    const lowest = placed.reduce((least, mark) => Math.min(least, mark[axis]), 0);
    const highest = placed.reduce((most, mark) => Math.max(most, mark[axis]), 0);
    const before = lowest < 0 ? sideFor(-lowest) : 0;
    return [before, before + sideFor(highest + 1)];
  };
  const [[left, width], [top, height]] = [range('x'), range('y')];
  const size = Math.max(1, Math.max(width, height) / MARKS_ACROSS);
  const counts = new Map<string, number>();
  for (const { names } of placed) for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);

  const shapes = placed.map(({ x, y, names }): Shape => {
    const [name = 'Position'] = names
      .filter((own) => own !== 'id' && own !== 'Position')
      .sort((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0));
    const color = COLORS[componentNames.indexOf(name) % COLORS.length];
    return { kind: 'ellipse', x: left + x, y: top + y, width: size, height: size, color, glyph: name[0] };
  });
  const status = [`tick ${tick}`, ...Object.entries(state).map(([name, value]) => `${name} ${formatValue(value)}`)];
  return { width, height, background: '#1b2230', shapes, hud: [status.join('  ')] };
}
