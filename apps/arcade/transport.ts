import { type ArcadeSession, SPEEDS } from './arcade-session.js';
import { byId, element, update } from './dom.js';

type Command = (session: ArcadeSession) => void;

const skipSeconds =
  (seconds: number): Command =>
  (session) =>
    session.pauseAt(session.playhead + seconds * Math.ceil(session.simulation.game.ticksPerSecond));

/** By key. A button names its key in `aria-keyshortcuts`. */
const COMMANDS: Readonly<Record<string, Command>> = {
  p: (session) => session.togglePause(),
  n: (session) => session.step(),
  b: (session) => session.pauseAt(session.playhead - 1),
  r: (session) => session.restart(),
  t: (session) => session.takeOverAsPerson(),
  '[': skipSeconds(-1),
  ']': skipSeconds(1),
  '-': (session) => session.changeSpeed(-1),
  '+': (session) => session.changeSpeed(1),
  '=': (session) => session.changeSpeed(1),
};
const REPEATING_KEYS = ['n', 'b', '[', ']'];

const BRACKETS: Readonly<Record<string, string>> = { BracketLeft: '[', BracketRight: ']' };

/** A key's character, or its place on layouts that type no Latin letter there. */
function shortcutOf({ key = '', code = '' }: KeyboardEvent): string {
  const place = BRACKETS[code] ?? /^Key(.)$/.exec(code)?.[1];
  return (/^[ -~]+$/.test(key) ? key : (place ?? key)).toLowerCase();
}

const slider = (): HTMLInputElement => byId('timeline');
const speed = (): HTMLSelectElement => byId('speed');

/** Wires the buttons, the slider and the keys that move through a run. */
export function connectTransport(command: (run: Command) => void, undo: () => void): void {
  byId('undo').onclick = undo;
  speed().append(
    ...SPEEDS.map((value) => element('option', { value: String(value), selected: value === 1 }, `${value}×`)),
  );
  speed().onchange = () =>
    command((session) => {
      session.speed = Number(speed().value);
    });
  slider().oninput = () => command((session) => session.pauseAt(slider().valueAsNumber));
  // Otherwise the end of a live run would move away under the pointer.
  slider().onpointerdown = () => command((session) => session.pauseAt(session.playhead));
  for (const button of document.querySelectorAll<HTMLElement>('button[aria-keyshortcuts]')) {
    button.onclick = () => command(COMMANDS[button.getAttribute('aria-keyshortcuts') as string]);
  }
  // On the window, so that it comes after the game's keyboard, whose keys win.
  window.addEventListener('keydown', (event) => {
    const key = shortcutOf(event);
    const isTyping = (event.target as Element).matches?.('input:not([type=range], [type=checkbox]), textarea, select');
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (key === 'escape') byId('screen').focus();
    if (event.defaultPrevented || isTyping) return;
    if (isShortcut ? key === 'z' && !event.altKey && !event.shiftKey : key === 'u') {
      event.preventDefault();
      if (!event.repeat) undo();
    }
    if (key === 'm' && !isShortcut && !event.repeat && !byId('mute').hidden) byId('mute').click();
    if (isShortcut || !Object.hasOwn(COMMANDS, key)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING_KEYS.includes(key)) command(COMMANDS[key]);
  });
}

export function showTransport(session: ArcadeSession, canUndo: boolean): void {
  update(byId('undo'), { ariaDisabled: String(!canUndo) });
  const { timeline, playhead } = session;
  const { firstTick, lastTick } = timeline;
  update(slider(), { min: String(firstTick), max: String(lastTick), value: String(playhead) });
  slider().style.setProperty('--played', String((playhead - firstTick) / (lastTick - firstTick) || 0));
  update(speed(), { value: String(session.speed) });
  update(byId('tick'), { textContent: String(playhead) });
  update(byId('last-tick'), { textContent: String(lastTick) });
  update(byId('pause'), { ariaLabel: session.isPaused ? 'Play' : 'Pause' });
  update(byId('back'), { ariaDisabled: String(playhead === firstTick) });
  update(byId('step'), { ariaDisabled: String(session.isAtEnd) });
  update(byId('take-over'), { ariaDisabled: String(!session.canTakeOver) });
}
