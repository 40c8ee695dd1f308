import type { Controller, Hold, Input, KeyBinding } from 'tickproof';
import { HoldReader, ticksOf } from '../../../core/play/internal.js';
import { firstFitting } from './first-fitting.js';
import type { FullScreen, Screen } from './full-screen.js';
import { keySummaries, keyTable, labelled } from './key-help.js';
import { changeSpeed, speedText } from './speed.js';
import { wrapWords } from './wrap-words.js';

/** What is played, and by whom. */
interface Match {
  readonly bindings: readonly KeyBinding[];
  readonly bots: Controller;
  readonly inputs: readonly Hold[];
  /** If given, the command ends by itself after this many ticks or at the outcome. */
  readonly ticks: number | undefined;
}

const HOST_KEYS = ['p pause   n step   - + speed', 'r restart (when paused)   q esc quit'];
/** Wider, and the help would hide the whole picture. */
const GOAL_COLUMNS = 50;

/** The keys, bottom line and help of `tickproof play`. */
export function createPlayScreen({ session, keyboard, quit }: FullScreen, match: Match): Screen {
  const { simulation, timeline } = session;
  const { bindings, bots, inputs, ticks } = match;
  const hasPeople = bindings.length > 0;
  const scriptTicks = ticksOf(inputs);
  const ownKeys = (): KeyBinding[] => labelled(bindings, keyboard.labelOf);
  const playedTicks = (): number => simulation.tick - timeline.firstTick;
  const isDone = (): boolean => ticks !== undefined && (session.isOver || playedTicks() >= ticks);

  const script = new HoldReader(inputs);
  const readScript = (): Input => {
    script.position = playedTicks();
    return script.read();
  };
  session.setPlayers({
    controllers: [keyboard, bots, { read: readScript }],
    needsPerson: () => hasPeople && playedTicks() >= scriptTicks,
    forgetPresses: () => keyboard.clear(),
    hasPresses: keyboard.hasPresses,
  });
  let showsHelp = session.isWaiting;

  // After each tick and not each frame, since a frame may run past the tick that matters.
  simulation.subscribe(() => {
    if (isDone()) quit();
    else if (hasPeople && scriptTicks > 0 && playedTicks() === scriptTicks && ticks === undefined && !session.isOver) {
      session.wait();
      session.slowDownForPerson();
      showsHelp = true;
    }
  });
  if (isDone()) quit();

  const onKey = (key: string, isBound: boolean): void => {
    const { isOver, isPaused, isWaiting } = session;
    const withoutHelp = (command: () => void): void => {
      showsHelp = false;
      command();
    };
    // The game's bindings win, except where the game cannot use them.
    if (isBound && !isOver && (isWaiting || !showsHelp)) {
      if (isWaiting) withoutHelp(() => session.play());
    } else if (key === 'q') quit();
    else if (key === 'r' && isPaused) withoutHelp(() => session.restart());
    else if (key === 'n') withoutHelp(() => session.step());
    else if (key === 'tab' && !showsHelp) {
      showsHelp = true;
      if (!isPaused) session.pause();
    } else if (key === 'tab' && (isWaiting || isOver)) showsHelp = false;
    else if (key === 'tab' || key === 'p' || (isPaused && (key === 'space' || key === 'enter'))) {
      keyboard.clear();
      withoutHelp(() => isOver || session.togglePause());
    } else changeSpeed(session, key);
  };

  const footer = (columns: number): string => {
    const gameKeys = new Set([...bindings, ...ownKeys()].flatMap(({ keys, stop = [] }) => [...keys, ...stop]));
    const hint = (key: string, meaning: string): string => (gameKeys.has(key) ? '' : `${key} ${meaning}`);
    const quitHint = hint('q', 'quit') || 'esc quit';
    if (showsHelp) return 'tab hide keys  esc quit';
    if (session.isOver) {
      const ending = session.result ?? `${simulation.outcome} at tick ${simulation.tick}`;
      return firstFitting(columns, [
        [`Game over: ${ending}`, 'r play again', 'q quit'],
        ['r again', 'q quit', ending],
      ]);
    }
    if (session.isWaiting) return firstFitting(columns, [['Enter or a game key starts', 'tab keys', quitHint]]);
    if (session.isPaused) {
      const status = `Paused at tick ${simulation.tick}`;
      const more = [hint('p', 'resume'), hint('n', 'step'), hint('r', 'restart')];
      return firstFitting(columns, [
        [status, speedText(session), ...more, 'tab keys', quitHint],
        ['Paused', more[0], 'tab keys', quitHint],
      ]);
    }
    const hosts = [
      [hint('p', 'pause'), hasPeople ? '' : '- + speed', 'tab keys', quitHint],
      ['tab keys', quitHint],
    ];
    const summaries = hasPeople ? [...keySummaries(ownKeys(), keyboard.reportsReleases), ''] : ['Watching'];
    return firstFitting(
      columns,
      summaries.flatMap((summary) => hosts.map((host) => [speedText(session), summary, summary && '│', ...host])),
    );
  };

  const panel = (columns: number, rows: number): string[] | undefined => {
    if (!showsHelp) return undefined;
    const prompt = session.isWaiting ? 'Enter or a game key starts' : 'Tab goes on';
    const keysIn = (height: number): string[] => keyTable(ownKeys(), keyboard.reportsReleases, height);
    const keys = keysIn(Infinity);
    const { name, title = name, description = '' } = simulation.game;
    const goal = wrapWords(description, Math.min(columns, GOAL_COLUMNS));
    const forms = [
      [title, ...goal, '', ...keys, ...(hasPeople ? [''] : []), ...HOST_KEYS, '', prompt],
      [title, ...goal, ...keys, ...HOST_KEYS, prompt],
      [...keys, ...HOST_KEYS, prompt],
    ];
    return forms.find((lines) => lines.length <= rows) ?? [...keysIn(rows - 1), prompt];
  };

  return { footer, panel, onKey };
}
