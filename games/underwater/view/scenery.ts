// Everything here is a function of the tick alone.
import type { Shape } from 'tickproof';
import { sin } from 'tickproof/math';
import { around, FLOOR, HEIGHT, LEFT, SURFACE, scatter, times, WIDTH } from './stage.js';

type Point = readonly [x: number, y: number];

export const DEEP_WATER = '#06236b';
const SHALLOW_WATER = '#0d84d0';
const ROCK = '#03134a';
const BAND_HEIGHT = 15;
const SPIKE_WIDTH = 60;

function mix(from: string, to: string, share: number): string {
  const channel = (color: string, index: number): number =>
    Number.parseInt(color.slice(1 + 2 * index, 3 + 2 * index), 16);
  const channels = times(3, (index) => Math.round(channel(from, index) * (1 - share) + channel(to, index) * share));
  return `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

const WATER = times(HEIGHT / BAND_HEIGHT, (band): Shape => {
  const y = band * BAND_HEIGHT;
  const color = mix(SHALLOW_WATER, DEEP_WATER, Math.min(1, y / (FLOOR - 60)));
  return { kind: 'rectangle', x: 0, y, width: WIDTH, height: BAND_HEIGHT, color, glyph: ' ' };
});

function ridge(top: number, salt: number, opacity: number): Shape {
  const crest = times(35, (i): Point => [i * 30, top + 45 * sin(i / 3.1 + salt) + 26 * scatter(i, salt)]);
  return { kind: 'polygon', points: [...crest, [WIDTH, HEIGHT], [0, HEIGHT]], color: ROCK, opacity, glyph: ' ' };
}

const RIDGES = [ridge(400, 1, 0.16), ridge(490, 4, 0.26)];

function cliff(edge: number, inward: number, reach: number): Shape {
  const face = times(
    15,
    (i): Point => [edge + inward * reach * (0.45 + i / 40 + 0.4 * scatter(i, edge + reach)), 45 + i * 44],
  );
  return { kind: 'polygon', points: [[edge, 22], ...face, [edge, HEIGHT]], color: ROCK, opacity: 0.5, glyph: ':' };
}

const CLIFFS = [cliff(0, 1, LEFT - 8), cliff(WIDTH, -1, LEFT - 8), cliff(0, 1, LEFT / 2), cliff(WIDTH, -1, LEFT / 2)];

function sky(tick: number): Shape[] {
  const wave = (drop: number): Point[] => [
    [WIDTH, 0],
    [0, 0],
    ...times(69, (i): Point => [i * 15, SURFACE - 5 + drop + 4 * sin(i * 0.7 + tick / 25)]),
  ];
  return [
    { kind: 'polygon', points: wave(5), color: '#eafcff', glyph: '~' },
    { kind: 'polygon', points: wave(0), color: '#9adff5', glyph: '~' },
  ];
}

function sunbeams(tick: number): Shape[] {
  return times(15, (index): Shape => {
    // Three layers of unequal length make a beam fade with depth.
    const [beam, layer] = [index % 5, Math.floor(index / 5)];
    const x = 170 + beam * 190 + 18 * sin(tick / 140 + beam * 2);
    const [width, depth] = [30 + 45 * scatter(beam, 2), 280 + 130 * layer];
    const points: Point[] = [
      [x, 0],
      [x + width, 0],
      [x + width / 2 - depth * 0.3, depth],
    ];
    return { kind: 'polygon', points, color: '#d6fbff', opacity: 0.035, detail: true };
  });
}

function kelp(tick: number): Shape[] {
  return times(16, (stalk): Shape => {
    const root = LEFT + 20 + Math.floor(stalk / 2) * 118 + 44 * scatter(stalk, 3);
    const height = 80 + 110 * scatter(stalk, 4);
    const side = (sign: number): Point[] =>
      times(
        11,
        (i): Point => [
          root + sin(tick / 50 + stalk - i * 0.8) * i * 1.3 + sign * (7 - 0.065 * i * i),
          FLOOR + 10 - (height * i) / 10,
        ],
      );
    const color = stalk % 2 ? '#0f7f74' : '#0b5f69';
    return { kind: 'polygon', points: [...side(-1), ...side(1).reverse()], color, opacity: 0.7, detail: true };
  });
}

function bubbles(tick: number): Shape[] {
  return times(30, (bubble): Shape[] => {
    const size = 5 + 9 * scatter(bubble, 5);
    const y = FLOOR - ((tick * (0.3 + size / 20) + 600 * scatter(bubble, 6)) % (FLOOR - SURFACE));
    const x = LEFT + bubble * 30 + 6 * sin(tick / 30 + bubble);
    return [
      // A coarse display keeps a few, faint enough not to pass for shots.
      { kind: 'ellipse', ...around(x, y, size), color: '#bff1ff', opacity: 0.17, detail: bubble % 3 > 0 },
      { kind: 'ellipse', ...around(x - size / 5, y - size / 5, size / 3), color: '#fff', opacity: 0.4, detail: true },
    ];
  }).flat();
}

/** What lies behind the creatures. */
export function backdrop(tick: number): Shape[] {
  return [...WATER, ...sunbeams(tick), ...RIDGES, ...kelp(tick), ...bubbles(tick), ...sky(tick), ...CLIFFS];
}

const SPIKES = times(Math.ceil(WIDTH / SPIKE_WIDTH), (spike): Shape[] => {
  const x = (spike + 0.5) * SPIKE_WIDTH + 7;
  const tip: Point = [x, FLOOR - 28 - 18 * scatter(spike, 7)];
  const foot = (offset: number): Point => [x + offset, HEIGHT];
  return [
    { kind: 'polygon', points: [foot(-30), tip, foot(30)], color: '#dc1c2c', glyph: '^' },
    { kind: 'polygon', points: [foot(-30), tip, foot(8)], color: '#4a1238', detail: true },
  ];
}).flat();

/** Spikes in a bed of lava, which swallow the drops. */
export function floor(tick: number): Shape[] {
  const heat = 0.06 + 0.015 * sin(tick / 20);
  const glow = times(5, (layer): Shape => {
    const y = FLOOR - 15 * layer;
    return {
      kind: 'rectangle',
      x: 0,
      y,
      width: WIDTH,
      height: HEIGHT - y,
      color: '#ff3b30',
      opacity: heat * (1.9 - layer * 0.35),
    };
  });
  const lava = (top: number, color: string, drift: number): Shape => {
    const crest = times(69, (i): Point => [i * 15, top + 3 * sin(i * 0.9 + tick / drift)]);
    return { kind: 'polygon', points: [...crest, [WIDTH, HEIGHT], [0, HEIGHT]], color, glyph: '^' };
  };
  return [
    ...glow,
    { ...lava(FLOOR, '#f0402c', 30), detail: true },
    ...SPIKES,
    lava(FLOOR + 14, '#ff6a24', -22),
    lava(FLOOR + 24, '#ffc93d', 17),
  ];
}
