import type { Controller, Hold, KeyBinding, Simulation, Timeline } from 'tickproof';
import { createScriptController } from '../../../core/controllers.js';
import { ticksOf } from '../../../core/files/script.js';
import { firstFitting } from './first-fitting.js';
import { keySummaries, keyTable } from './key-help.js';
import type { Screen, Session } from './session.js';
import { changeSpeed, speedText } from './speed.js';

/** What is played, and by whom. */
interface Match {
  readonly simulation: Simulation;
  readonly timeline: Timeline;
  readonly bindings: readonly KeyBinding[];
  readonly bots: Controller;
  readonly inputs: readonly Hold[];
  /** If given, the command ends by itself after this many ticks or at the outcome. */
  readonly ticks: number | undefined;
}

const HOST_KEYS = ['p pause   n step   - + speed', 'r restart (when paused)   q esc quit'];

/** The keys, bottom line and help of `tickproof play`. */
export function createPlayScreen({ loop, keyboard, quit }: Session, match: Match): Screen {
  const { simulation, timeline, bindings, bots, inputs, ticks } = match;
  const hasPeople = bindings.length > 0;
  const scriptTicks = ticksOf(inputs);
  const gameKeys = new Set(bindings.flatMap(({ keys, stop = [] }) => [...keys, ...stop]));
  let script = createScriptController(inputs);
  /** Waiting for a person to begin: any key of the game then starts it, and counts. */
  let isWaiting = hasPeople && scriptTicks === 0;
  let showsHelp = isWaiting && simulation.outcome === undefined;
  loop.paused = isWaiting;

  const playedTicks = (): number => simulation.tick - timeline.firstTick;
  const isOver = (): boolean => simulation.outcome !== undefined;
  const isDone = (): boolean => ticks !== undefined && (isOver() || playedTicks() >= ticks);

  // After each tick and not each frame, since a frame may run past the tick that matters.
  simulation.subscribe(() => {
    if (isDone()) quit();
    else if (hasPeople && scriptTicks > 0 && playedTicks() === scriptTicks && ticks === undefined && !isOver()) {
      loop.paused = isWaiting = showsHelp = true;
    }
  });
  if (isDone()) quit();

  const leaveWaiting = (): void => {
    if (simulation.tick < timeline.lastTick) timeline.takeOver();
    isWaiting = showsHelp = false;
  };
  const resume = (): void => {
    leaveWaiting();
    loop.paused = false;
  };
  const restart = (): void => {
    timeline.seek(timeline.firstTick);
    script = createScriptController(inputs);
    keyboard.clear();
    showsHelp = false;
    loop.paused = isWaiting = true;
    if (!hasPeople || scriptTicks > 0) resume();
  };

  const onKey = (key: string, isBound: boolean): void => {
    // The game's bindings win, except where the game cannot use them.
    if (isBound && !isOver() && (isWaiting || !showsHelp)) {
      if (isWaiting) resume();
    } else if (key === 'q') quit();
    else if (key === 'r' && (loop.paused || isOver())) restart();
    else if (key === 'n') {
      leaveWaiting();
      loop.step();
    } else if (key === 'tab' && !showsHelp) loop.paused = showsHelp = true;
    else if (key === 'tab' && (isWaiting || isOver())) showsHelp = false;
    else if (key === 'tab' || key === 'p' || (loop.paused && (key === 'space' || key === 'enter'))) {
      keyboard.clear();
      if (loop.paused) resume();
      else loop.paused = true;
    } else changeSpeed(loop, key);
  };

  const footer = (columns: number): string => {
    const hint = (key: string, meaning: string): string => (gameKeys.has(key) ? '' : `${key} ${meaning}`);
    const quitHint = hint('q', 'quit') || 'esc quit';
    if (showsHelp) return 'tab hide keys  esc quit';
    if (isOver()) {
      const ending = `${simulation.outcome} at tick ${simulation.tick}`;
      return firstFitting(columns, [
        [`Game over: ${ending}`, 'r play again', 'q quit'],
        ['r again', 'q quit', ending],
      ]);
    }
    if (isWaiting) return firstFitting(columns, [['Enter or a game key starts', 'tab keys', quitHint]]);
    if (loop.paused) {
      const status = `Paused at tick ${simulation.tick}`;
      const more = [hint('p', 'resume'), hint('n', 'step'), hint('r', 'restart')];
      return firstFitting(columns, [
        [status, speedText(loop), ...more, 'tab keys', quitHint],
        ['Paused', more[0], 'tab keys', quitHint],
      ]);
    }
    const hosts = [
      [hint('p', 'pause'), hasPeople ? '' : '- + speed', 'tab keys', quitHint],
      ['tab keys', quitHint],
    ];
    const summaries = hasPeople ? [...keySummaries(bindings, keyboard.reportsReleases), ''] : ['Watching'];
    return firstFitting(
      columns,
      summaries.flatMap((summary) => hosts.map((host) => [speedText(loop), summary, summary && '│', ...host])),
    );
  };

  const panel = (rows: number): string[] | undefined => {
    if (!showsHelp) return undefined;
    const prompt = isWaiting ? 'Enter or a game key starts' : 'Tab goes on';
    const keysIn = (height: number): string[] => keyTable(bindings, keyboard.reportsReleases, height);
    const keys = keysIn(Infinity);
    const forms = [
      [simulation.game.name, '', ...keys, ...(hasPeople ? [''] : []), ...HOST_KEYS, '', prompt],
      [...keys, ...HOST_KEYS, prompt],
    ];
    return forms.find((lines) => lines.length <= rows) ?? [...keysIn(rows - 1), prompt];
  };

  return { controllers: [keyboard, bots, { read: () => script.read() }], footer, panel, onKey };
}
