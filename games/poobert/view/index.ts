import type { Scene, Shape } from 'tickproof';
import { boardOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { type Camera, layOut, type Point, SCREEN } from './camera.js';
import { drawEffects } from './effects.js';
import { drawFallers, drawFigures, drawNames, placeOf } from './figures.js';
import { drawCaptions, hudOf } from './hud.js';
import { drawOverview } from './overview.js';
import { drawScoreboard } from './scoreboard.js';
import { INK, oval } from './shapes.js';
import { drawCubes, drawSurfaces } from './terrain.js';
import { resultOf } from './wording.js';

const STARS = 48;

function drawSky(tick: number): Shape[] {
  const { width, height } = SCREEN;
  const middle = { x: width / 2, y: 0.7 * height };
  const glow = [1.3, 1.1, 0.9, 0.7].map((share) =>
    oval(middle, share * width, 1.1 * share * height, '#4b3aa8', { opacity: 0.06, detail: true }),
  );
  const stars = Array.from({ length: STARS }, (_, index) => {
    // Multiples of two irrational numbers scatter evenly, and alike in every frame.
    const at = { x: ((index * index * Math.SQRT2 + 0.3) % 1) * width, y: ((index * Math.LN2) % 1) * height };
    const size = 0.15 + 0.08 * (index % 3);
    const opacity = 0.25 + Math.abs(((tick + 37 * index) % 200) - 100) / 160;
    return oval(at, size, size, INK.text, { opacity, detail: true });
  });
  return [...glow, ...stars];
}

/** The camera follows the people who still have lives, or else the machine. */
function placesToFollow(world: SeenWorld): Point[] {
  const { Player, query, options } = world;
  const alive = query(Player).filter((player) => Player.lives[player] > 0);
  const players = alive.length > 0 ? alive : query(Player);
  return players.slice(0, options.mode === 'versus' ? 2 : 1).map((player) => placeOf(world, player));
}

function drawPane(world: SeenWorld, camera: Camera): Shape[] {
  return [
    ...drawEffects(world, camera, 'behind'),
    ...drawFallers(world, camera),
    ...drawCubes(world, camera),
    ...drawSurfaces(world, camera),
    // Under the figures, so that a name never hides an enemy.
    ...drawNames(world, camera),
    ...drawFigures(world, camera),
    ...drawEffects(world, camera, 'front'),
  ];
}

export function view(world: SeenWorld): Scene {
  const { cameras, bounds, sidebarX } = layOut(boardOf(world), placesToFollow(world));
  const isOver = world.state.ending !== 0;
  const shapes = [
    ...drawSky(world.tick),
    ...cameras.flatMap((camera) => (isOver ? drawCubes(world, camera) : drawPane(world, camera))),
    ...(sidebarX === undefined ? [] : drawOverview(world, bounds, sidebarX)),
    ...(isOver ? drawScoreboard(world) : drawCaptions(world, sidebarX)),
  ];
  return { ...SCREEN, background: INK.night, shapes, hud: hudOf(world), ...(isOver && { result: resultOf(world) }) };
}
