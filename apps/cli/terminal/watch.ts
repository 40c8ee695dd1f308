import {
  createTimeline,
  type Game,
  type Replay,
  type Simulation,
  startReplay,
  type Timeline,
  type Verification,
} from 'tickproof';
import { firstFitting } from './first-fitting.js';
import { requireTerminal, runSession, type Screen, type Session } from './session.js';
import { changeSpeed, speedText } from './speed.js';

const HELP = [
  'space p   pause or play',
  ', . n     one tick back or forward',
  '← →       one second',
  '[ ]       ten seconds',
  '0 to 9    that tenth of the replay',
  'home end  its start or end',
  '- +       slower or faster',
  'r         play from the start',
  'q esc     quit',
];
const BAR_CELLS = 12;

/** Shows a replay on the whole terminal until the viewer quits. */
export async function watchReplay(game: Game, replay: Replay, verification: Verification): Promise<void> {
  requireTerminal('replay --watch', 'leave out --watch to verify the replay, or open it in "tickproof serve"');
  const simulation = startReplay(game, replay);
  const whole = createTimeline(simulation, replay.inputs);
  // A tick that throws leaves half a world, so the last picture is the one before it.
  const lastTick = Math.max(whole.firstTick, whole.lastTick - (verification.error ? 1 : 0));
  const timeline: Timeline = { ...whole, lastTick, seek: (tick) => whole.seek(Math.min(tick, lastTick)) };
  await runSession(simulation, timeline, [], (session) =>
    createWatchScreen(session, simulation, timeline, verification),
  );
}

function createWatchScreen(
  { loop, quit }: Session,
  simulation: Simulation,
  { firstTick, lastTick, seek }: Timeline,
  { error, divergence }: Verification,
): Screen {
  const second = Math.max(1, Math.round(simulation.game.ticksPerSecond));
  const jumps = new Map(Object.entries({ left: -1, right: 1, '[': -10, ']': 10, home: -Infinity, end: Infinity }));
  const isAtEnd = (): boolean => simulation.tick === lastTick;
  let showsHelp = false;

  const onKey = (key: string): void => {
    const seconds = jumps.get(key);
    const togglesPause = key === 'space' || key === 'p';
    showsHelp = key === 'tab' && !showsHelp;
    if (key === 'q') quit();
    else if (key === 'tab') loop.paused = showsHelp;
    else if (key === 'r' || (togglesPause && isAtEnd())) {
      seek(firstTick);
      loop.paused = false;
    } else if (togglesPause) loop.paused = !loop.paused;
    else if (key === '.' || key === 'n') loop.step();
    else if (key === ',') {
      loop.paused = true;
      seek(simulation.tick - 1);
    } else if (seconds !== undefined) seek(simulation.tick + seconds * second);
    else if (/^\d$/.test(key)) seek(firstTick + ((lastTick - firstTick) * Number(key)) / 10);
    else changeSpeed(loop, key);
  };

  const footer = (columns: number): string => {
    const { tick, outcome } = simulation;
    const place = `${String(tick).padStart(String(lastTick).length)}/${lastTick}`;
    if (error && isAtEnd()) return `${place}  Next tick throws: ${error.message}`;
    const state = isAtEnd() ? `End${outcome ? `: ${outcome}` : ''}` : loop.paused ? 'Paused ' : 'Playing';
    const status = [state, place, speedText(loop), divergence && tick >= divergence.fromTick ? 'DIVERGED' : ''];
    const done = isAtEnd() ? BAR_CELLS : Math.floor((BAR_CELLS * (tick - firstTick)) / (lastTick - firstTick));
    const bar = `[${'='.repeat(done).padEnd(BAR_CELLS)}]`;
    const keys = [isAtEnd() ? 'r again' : loop.paused ? 'p play ' : 'p pause', ', . step', '← → seek'];
    const always = ['tab keys', 'q quit'];
    return firstFitting(columns, [
      [...status, bar, ...keys, ...always],
      [...status, ...keys, ...always],
      [...status, ...always],
    ]);
  };

  return { controllers: [], footer, panel: () => (showsHelp ? HELP : undefined), onKey };
}
