import { channelsOf, type Rgb } from './color.js';

type Look = readonly [lightness: number, a: number, b: number];

const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
/** The first 16 colours are left out, since themes change them. */
const FIRST_FIXED = 16;
/** The palette has many greys and few dark colours. Unless hue counts for more than lightness, a night sea is grey. */
const HUE_WEIGHT = 3;
const DULL_CHROMA = 0.15;
const MOST_REMEMBERED = 65_536;

/** A colour in Oklab, with its chroma compressed: vivid against dull matters less than dull against grey. */
function lookOf(color: Rgb): Look {
  const [red, green, blue] = channelsOf(color).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  const long = Math.cbrt(0.4122 * red + 0.5363 * green + 0.0515 * blue);
  const medium = Math.cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue);
  const short = Math.cbrt(0.0883 * red + 0.2817 * green + 0.63 * blue);
  const a = 1.978 * long - 2.4286 * medium + 0.4506 * short;
  const b = 0.0259 * long + 0.7828 * medium - 0.8087 * short;
  const weight = HUE_WEIGHT / (1 + Math.hypot(a, b) / DULL_CHROMA);
  return [0.2105 * long + 0.7936 * medium - 0.0041 * short, a * weight, b * weight];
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
