import { type Game, InputError, type Replay, type Scene, sceneOf, startReplay } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { HoldReader } from '../../../core/play/internal.js';
import { writeFiles } from '../files.js';
import { warn } from '../output.js';
import { createGifEncoder } from './encoder.js';
import { createPainter, proportionOf } from './painter.js';
import { scheduleOf } from './schedule.js';
import type { Span } from './span.js';

const LONGER_SIDE = 480;
/** The last frame is the point of a failure, and shows where the loop begins again. */
const LAST_FRAME_MS = 1500;

/** A replay's scenes at these ticks, each with its tick under the HUD. */
function* scenesAt(game: Game, replay: Replay, ticks: readonly number[]): Generator<Scene> {
  const simulation = startReplay(game, replay);
  const script = new HoldReader(replay.inputs);
  for (const tick of ticks) {
    for (let left = tick - simulation.tick; left > 0; left--) simulation.step(...script.read());
    let scene: Scene;
    try {
      scene = sceneOf(simulation);
    } catch (cause) {
      throw new InputError(`its view fails at tick ${tick}: ${messageOf(cause)}`, { source: game.name }, { cause });
    }
    const ending = scene.result ?? simulation.outcome;
    yield { ...scene, hud: [...scene.hud, `tick ${tick}${ending === undefined ? '' : `: ${ending}`}`] };
  }
}

/** Writes a span of a replay as an animated GIF. `lastTick` is the last that runs to its end. */
export async function writeGif(game: Game, replay: Replay, lastTick: number, span: Span, path: string): Promise<void> {
  const firstTick = replay.start?.tick ?? 0;
  const { from = firstTick, to = lastTick } = span;
  if (from < firstTick || to > lastTick || from > to)
    throw new InputError(`--ticks takes ticks of the replay, from ${firstTick} to ${lastTick}`);
  const { ticks, delayMs, speed } = scheduleOf(from, to, game.ticksPerSecond);

  // A GIF has one size, and a scene or its HUD may grow.
  let proportion = 0;
  for (const scene of scenesAt(game, replay, ticks)) proportion = Math.max(proportion, proportionOf(scene));
  const width = Math.ceil(LONGER_SIDE / Math.max(1, proportion));
  const height = Math.ceil(LONGER_SIDE * Math.min(1, proportion));

  const paint = createPainter(width, height);
  const gif = createGifEncoder(width, height);
  let left = ticks.length;
  for (const scene of scenesAt(game, replay, ticks))
    gif.add(await paint(scene), --left > 0 ? delayMs : Math.max(delayMs, LAST_FRAME_MS));
  const bytes = gif.finish();
  writeFiles([[path, bytes]]);
  const pace = from === to || Math.abs(speed - 1) < 0.15 ? '' : ` at ${Number(speed.toPrecision(2))}× speed`;
  warn(`Wrote ticks ${from} to ${to}${pace} to ${path} (${Math.ceil(bytes.length / 1024)} KB).`);
}
