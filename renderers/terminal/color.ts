/** A colour as 0xrrggbb. */
export type Rgb = number;

export function parseColor(color: string): Rgb {
  if (!/^#([\da-f]{3}){1,2}$/i.test(color)) {
    throw new TypeError(`a scene's colour is #rgb or #rrggbb, not ${JSON.stringify(color)}`);
  }
  return Number.parseInt(color.length === 4 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1), 16);
}

export const channelsOf = (color: Rgb): [number, number, number] => [color >> 16, (color >> 8) & 255, color & 255];

export function blend(under: Rgb, over: Rgb, opacity: number): Rgb {
  if (opacity >= 1) return over;
  const mix = (shift: number): number =>
    Math.round(((under >> shift) & 255) * (1 - opacity) + ((over >> shift) & 255) * opacity) << shift;
  return mix(16) | mix(8) | mix(0);
}

/** How unlike two colours look, from 0 to 1. */
export function distance(a: Rgb, b: Rgb): number {
  const red = (a >> 16) - (b >> 16);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a & 255) - (b & 255);
  return Math.sqrt(3 * red * red + 4 * green * green + 2 * blue * blue) / 765;
}
