import { createTimeline, type Game, type Replay, startReplay, type Timeline, type Verification } from 'tickproof';
import { firstFitting } from './first-fitting.js';
import { type FullScreen, requireTerminal, runFullScreen, type Screen } from './full-screen.js';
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
  const timeline: Timeline = { ...whole, lastTick };
  await runFullScreen({ simulation, timeline, isReplay: true }, [], (terminal) =>
    createWatchScreen(terminal, verification),
  );
}

function createWatchScreen({ session, quit }: FullScreen, { error, divergence }: Verification): Screen {
  const { simulation } = session;
  const { firstTick, lastTick } = session.timeline;
  const second = Math.max(1, Math.round(simulation.game.ticksPerSecond));
  const jumps = new Map(Object.entries({ left: -1, right: 1, '[': -10, ']': 10, home: -Infinity, end: Infinity }));
  let showsHelp = false;

  const onKey = (key: string): void => {
    const seconds = jumps.get(key);
    showsHelp = key === 'tab' && !showsHelp;
    if (key === 'q') quit();
    else if (showsHelp) session.pause();
    else if (key === 'tab') session.play();
    else if (key === 'r') session.restart();
    else if (key === 'space' || key === 'p') session.togglePause();
    else if (key === '.' || key === 'n') session.step();
    else if (key === ',') {
      session.pause();
      session.seek(session.playhead - 1);
    } else if (seconds !== undefined) session.seek(session.playhead + seconds * second);
    else if (/^\d$/.test(key)) session.seek(firstTick + ((lastTick - firstTick) * Number(key)) / 10);
    else changeSpeed(session, key);
  };

  const footer = (columns: number): string => {
    const { tick, outcome } = simulation;
    const { isAtEnd, isPaused } = session;
    const place = `${String(tick).padStart(String(lastTick).length)}/${lastTick}`;
    if (error && isAtEnd) return `${place}  Next tick throws: ${error.message}`;
    const state = isAtEnd ? `End${outcome ? `: ${session.result ?? outcome}` : ''}` : isPaused ? 'Paused ' : 'Playing';
    const status = [state, place, speedText(session), divergence && tick >= divergence.fromTick ? 'DIVERGED' : ''];
    const done = isAtEnd ? BAR_CELLS : Math.floor((BAR_CELLS * (tick - firstTick)) / (lastTick - firstTick));
    const bar = `[${'='.repeat(done).padEnd(BAR_CELLS)}]`;
    const keys = [isAtEnd ? 'r again' : isPaused ? 'p play ' : 'p pause', ', . step', '← → seek'];
    const always = ['tab keys', 'q quit'];
    return firstFitting(columns, [
      [...status, bar, ...keys, ...always],
      [...status, ...keys, ...always],
      [...status, ...always],
    ]);
  };

  return { footer, panel: () => (showsHelp ? HELP : undefined), onKey };
}
