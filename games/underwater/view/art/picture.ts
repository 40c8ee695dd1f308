import type { Sprite } from 'tickproof';

/** The colours of every drawing. A capital is the shade of its small letter. */
export const PALETTE = {
  '#': '#0a1428',
  d: '#232c47',
  w: '#ffffff',
  s: '#d3deea',
  S: '#8494ad',
  g: '#a3b8cf',
  G: '#6c84a6',
  c: '#9ff3ff',
  C: '#3fb5d6',
  y: '#ffd93d',
  Y: '#d9981e',
  l: '#ffb066',
  o: '#ff8324',
  O: '#cc5314',
  p: '#ff8fa8',
  r: '#fa2338',
  R: '#a81d42',
  u: '#b78fd6',
  v: '#8759b3',
  V: '#553685',
  f: '#c2f78a',
  e: '#6fd649',
  E: '#2f9440',
  m: '#f06bff',
  M: '#a63cc4',
} as const;

/** A drawing at 3 units a pixel, and the same at the 15 units a pixel of an 80 by 24 terminal. */
export function picture(rows: readonly string[], coarse: readonly string[]): Sprite {
  return { palette: PALETTE, rows, smaller: [coarse] };
}
