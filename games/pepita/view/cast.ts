import type { Shape } from 'tickproof';
import { isPerch } from '../board/terrain.js';
import { SILVESTRE_LEAST_X } from '../data.js';
import { isCaught, isExhausted, isOnNest, isPlaying } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { CAT, HUNGRY_CAT, TAILS } from './art/cat.js';
import { GREY_SWALLOW, type Poses, SWALLOW } from './art/swallow.js';
import { type Camera, floorOf, type Point, standingOn } from './camera.js';

const SIZE = { normal: [8, 5], big: [12, 8] } as const;
const FLAP_TICKS = { flying: 4, hovering: 12 } as const;
/** How long a flight or a drop keeps her wings busy. */
const FLURRY_TICKS = 14;
const SWISH_TICKS = { watching: 32, hungry: 8 } as const;
/** He opens his mouth when she is this low over him. */
const TEMPTING_HEIGHT = 2;

/** Lets a figure slide between ticks. Over a board that scrolls tick by tick, it would shake. */
const sliding = ({ isFixed }: Camera, id: string): Pick<Shape, 'id'> => (isFixed ? { id } : {});

/** A last flight onto the nest wins, so a winner is never grey. */
function isGrey(world: SeenWorld): boolean {
  return world.state.wonAtTick === 0 && (isCaught(world) || isExhausted(world));
}

function poseOf(world: SeenWorld): keyof Poses {
  const { Position, Pepita, LastMove, single, state, data, tick } = world;
  const pepita = single(Pepita);
  if (isOnNest(world)) return 'perched';
  if (state.lostAtTick > 0) return 'wingsDown';
  const age = tick - LastMove.tick[pepita];
  const isBusy = LastMove.tick[pepita] > 0 && age < FLURRY_TICKS;
  if (!isBusy && isPerch(data, Position.x[pepita] + Position.y[pepita] * data.board.width)) return 'perched';
  return Math.floor(age / (isBusy ? FLAP_TICKS.flying : FLAP_TICKS.hovering)) % 2 === 0 ? 'wingsDown' : 'wingsUp';
}

/** Where her picture is. On the nest she is big and sits in it, as far as the top of the scene allows. */
export function swallowBoxOf(world: SeenWorld, camera: Camera): ReturnType<typeof standingOn> {
  const floor = floorOf(camera, camera.focus.x, camera.focus.y);
  if (!isOnNest(world)) return standingOn(floor, ...SIZE.normal);
  return standingOn({ x: floor.x, y: Math.max(floor.y - 1, SIZE.big[1]) }, ...SIZE.big);
}

export function drawSwallow(world: SeenWorld, camera: Camera): Shape {
  const flipX = world.LastMove.facesLeft[world.single(world.Pepita)] === 1;
  const letter = isGrey(world) ? 'x' : 'P';
  const glyph = isOnNest(world) ? `\\\\(${letter})//` : flipX ? `<${letter}=<` : `>=${letter}>`;
  const sprite = (isGrey(world) ? GREY_SWALLOW : SWALLOW)[poseOf(world)];
  return { kind: 'sprite', ...sliding(camera, 'swallow'), sprite, ...swallowBoxOf(world, camera), flipX, glyph };
}

export function drawCat(world: SeenWorld, camera: Camera): Shape[] {
  const { focus } = camera;
  const floor = floorOf(camera, Math.max(SILVESTRE_LEAST_X, focus.x), 0);
  // He rears up over his catch, or she would hide him.
  const feet: Point = { x: floor.x - 0.5, y: floor.y + (isCaught(world) ? -2 : 1) };
  const isTempted = focus.y <= TEMPTING_HEIGHT && focus.x >= SILVESTRE_LEAST_X - 1 && world.state.wonAtTick === 0;
  const swish = isPlaying(world) ? Math.floor(world.tick / (isTempted ? SWISH_TICKS.hungry : SWISH_TICKS.watching)) : 0;
  const cat = { kind: 'sprite', ...sliding(camera, 'cat') } as const;
  return [
    { ...cat, sprite: TAILS[swish % 2], ...standingOn({ x: feet.x + 4, y: feet.y }, 3, 3), glyph: ' ' },
    { ...cat, sprite: isTempted ? HUNGRY_CAT : CAT, ...standingOn(feet, 7, 6), glyph: '=^S^=' },
  ];
}
