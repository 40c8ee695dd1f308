import { channelsOf, type Rgb } from './color.js';

type Look = readonly [lightness: number, a: number, b: number];

const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
/** The first 16 colours are left out, since themes change them. */
const FIRST_FIXED = 16;
/** The palette has many greys and few dark colours. Unless hue counts for more than lightness, a night sea is grey. */
const HUE_WEIGHT = 2;
const MOST_REMEMBERED = 65_536;

/** A colour in CIELAB, near enough, with its chroma compressed: vivid against dull matters less than dull against grey. */
function lookOf(color: Rgb): Look {
  const [red, green, blue] = channelsOf(color).map((value) => (value / 255) ** 2.2);
  const response = (share: number): number => (share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16 / 116);
  const x = response(0.43 * red + 0.38 * green + 0.19 * blue);
  const y = response(0.213 * red + 0.715 * green + 0.072 * blue);
  const z = response(0.018 * red + 0.109 * green + 0.873 * blue);
  const [a, b] = [500 * (x - y), 200 * (y - z)];
  const weight = HUE_WEIGHT / (1 + Math.hypot(a, b) / 40);
  return [116 * y, a * weight, b * weight];
}

const LOOKS = [
  ...CUBE_LEVELS.flatMap((red) =>
    CUBE_LEVELS.flatMap((green) => CUBE_LEVELS.map((blue) => (red << 16) | (green << 8) | blue)),
  ),
  ...Array.from({ length: 24 }, (_, step) => (8 + step * 10) * 0x010101),
].map(lookOf);

const remembered = new Map<Rgb, number>();

/** The number of the colour of a 256-colour terminal that looks most like this one. */
export function nearestOf256(color: Rgb): number {
  const known = remembered.get(color);
  if (known !== undefined) return known;
  const [lightness, a, b] = lookOf(color);
  const gaps = LOOKS.map((look) => (look[0] - lightness) ** 2 + (look[1] - a) ** 2 + (look[2] - b) ** 2);
  const nearest = FIRST_FIXED + gaps.indexOf(Math.min(...gaps));
  if (remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(color, nearest);
  return nearest;
}
