import { clamp, type Shape } from 'tickproof';
import { isCaught, isPlaying } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { GOLD, INK, PAPER } from './art/colors.js';
import { HEART } from './art/props.js';
import { type Camera, CELL, floorOf, type Point } from './camera.js';
import { swallowBoxOf } from './cast.js';

const MEAL_TICKS = 45;
const BURST_TICKS = 24;
const HEART_TICKS = 60;
/** Where the bits of a burst end up, from its middle. */
const SCATTER = [
  [-6, -1],
  [-4, -4],
  [0, -5],
  [4, -4],
  [6, -1],
  [4, 2],
  [-4, 2],
];
const SPEECH = { size: 2.2, halfWidth: 6, gap: 3 } as const;

function burst({ x, y }: Point, age: number, color: string): Shape[] {
  if (age >= BURST_TICKS) return [];
  const left = 1 - age / BURST_TICKS;
  const reach = 1 - 0.6 * left * left;
  return SCATTER.map(([across, down]) => ({
    kind: 'ellipse',
    x: x + across * reach - 0.5,
    y: y + down * reach - 0.5,
    width: 1,
    height: 1,
    color,
    opacity: Math.min(1, 2 * left),
  }));
}

/** Crumbs, and what the food gave. */
export function drawMeal(world: SeenWorld, camera: Camera): Shape[] {
  const { LastMeal, Pepita, single, state, tick } = world;
  const pepita = single(Pepita);
  const age = tick - LastMeal.tick[pepita];
  if (state.meals === 0 || age >= MEAL_TICKS) return [];
  const { x, y } = floorOf(camera, LastMeal.x[pepita], LastMeal.y[pepita]);
  const crumbs = burst({ x, y: y - CELL.height / 2 }, age, '#ff9f1c');
  if (!isPlaying(world)) return crumbs;
  const her = floorOf(camera, camera.focus.x, camera.focus.y);
  const lift = 6.5 + (1.5 * age) / MEAL_TICKS;
  const place = { x: clamp(her.x, 3, camera.width - 3), y: her.y > 9 ? her.y - lift : her.y + 2 };
  return [
    ...crumbs,
    { kind: 'label', text: `+${LastMeal.energy[pepita]}`, ...place, size: 1.7, color: INK, background: GOLD },
  ];
}

/** Hearts or flying feathers, and what she says. */
export function drawFarewell(world: SeenWorld, camera: Camera): Shape[] {
  const { state, data, tick } = world;
  const endTick = state.wonAtTick || state.lostAtTick;
  if (endTick === 0 || !data.phase.hasStakes) return [];
  const box = swallowBoxOf(world, camera);
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const age = tick - endTick;
  if (state.wonAtTick > 0) return [...hearts(middle, age), ...speech('¡GANE!', camera, middle, box.height / 2)];
  const headroom = box.height / 2 + (isCaught(world) ? 3 : 0);
  return [...burst(middle, age, PAPER), ...speech('¡PERDÍ!', camera, middle, headroom)];
}

function hearts({ x, y }: Point, age: number): Shape[] {
  return [-1, 1].map((side): Shape => {
    const risen = ((age + (side > 0 ? HEART_TICKS / 2 : 0)) % HEART_TICKS) / HEART_TICKS;
    const box = { x: x - 1.5 + side * (7 + 2 * risen), y: y - 5 * risen, width: 3, height: 3 };
    return { kind: 'sprite', sprite: HEART, ...box, opacity: Math.min(1, 3 - 3 * risen), glyph: '<3' };
  });
}

/** A bubble over her, or under her where the scene ends. */
function speech(text: string, camera: Camera, speaker: Point, headroom: number): Shape[] {
  const side = speaker.y - headroom - SPEECH.gap >= SPEECH.size ? -1 : 1;
  const tip = speaker.y + side * headroom;
  const y = Math.min(tip + side * SPEECH.gap, camera.height - SPEECH.size);
  const x = clamp(speaker.x, SPEECH.halfWidth, camera.width - SPEECH.halfWidth);
  return [
    {
      kind: 'polygon',
      points: [
        [x - 1.2, y],
        [x + 1.2, y],
        [speaker.x, tip],
      ],
      color: PAPER,
      detail: true,
    },
    { kind: 'label', text, x, y, size: SPEECH.size, color: INK, background: PAPER },
  ];
}
