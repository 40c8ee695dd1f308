import { clamp, type KeyBinding } from 'tickproof';
import { table } from '../output.js';

const ARROWS: Readonly<Record<string, string>> = { left: '←', right: '→', up: '↑', down: '↓' };
/** A crowded line names only the first actions, which are usually the moves. */
const MOST_NAMED = 4;

const keysText = (keys: readonly string[]): string => keys.map((key) => ARROWS[key] ?? key).join('/');

/** What a binding really does in this terminal. */
function behaviourOf({ mode, withoutRelease = 'latch' }: KeyBinding, reportsReleases: boolean): string {
  return mode === 'tap' || reportsReleases ? mode : withoutRelease;
}

function stopKeysOf(bindings: readonly KeyBinding[]): string[] {
  const latches = bindings.filter((binding) => behaviourOf(binding, false) === 'latch');
  const shared = latches[0]?.stop?.filter((key) => latches.every(({ stop }) => stop?.includes(key))) ?? [];
  return latches.length === 0 ? [] : shared.length > 0 ? shared : ['backspace'];
}

function byPlayer(bindings: readonly KeyBinding[]): [player: number, own: KeyBinding[]][] {
  const players = [...new Set(bindings.map(({ player = 0 }) => player))].sort((a, b) => a - b);
  return players.map((seat) => [seat, bindings.filter(({ player = 0 }) => player === seat)]);
}

/** The same bindings, with each key as it is printed on the person's keyboard. */
export function labelled(bindings: readonly KeyBinding[], labelOf: (key: string) => string): KeyBinding[] {
  return bindings.map((binding) => ({ ...binding, keys: binding.keys.map(labelOf), stop: binding.stop?.map(labelOf) }));
}

/** The game's keys for the bottom line, in ever shorter forms. */
export function keySummaries(bindings: readonly KeyBinding[], reportsReleases: boolean): string[] {
  const players = byPlayer(bindings);
  const summary = (describe: (own: readonly KeyBinding[]) => string[]): string =>
    players
      .map(([seat, own]) => (players.length > 1 ? `P${seat + 1} ` : '') + describe(own).filter(Boolean).join('  '))
      .join('   ');
  const stop = (own: readonly KeyBinding[]): string[] =>
    (reportsReleases ? [] : stopKeysOf(own).slice(0, 1)).map((key) => `${keysText([key])} stop`);
  const item = (binding: KeyBinding, keys: readonly string[]): string =>
    `${keysText(keys)} ${binding.action}${behaviourOf(binding, reportsReleases) === 'toggle' ? ' on/off' : ''}`;
  const firstKeys = (own: readonly KeyBinding[]): string => own.map(({ keys }) => keysText(keys.slice(0, 1))).join(' ');
  return [
    summary((own) => [...own.map((binding) => item(binding, binding.keys)), ...stop(own)]),
    summary((own) => [...own.map((binding) => item(binding, binding.keys.slice(0, 1))), ...stop(own)]),
    summary((own) => [
      ...own.slice(0, MOST_NAMED).map((binding) => item(binding, binding.keys.slice(0, 1))),
      firstKeys(own.slice(MOST_NAMED)),
      ...stop(own),
    ]),
    summary((own) => [firstKeys(own), ...stop(own)]),
  ];
}

const MARKS: Readonly<Record<string, string>> = { latch: ' *', toggle: ' (on/off)', hold: ' (hold)', tap: '' };

/** The game's keys as a table, in as many columns as it takes to fit so many rows. */
export function keyTable(bindings: readonly KeyBinding[], reportsReleases: boolean, rows: number): string[] {
  const players = byPlayer(bindings);
  const hasLatches = !reportsReleases && stopKeysOf(bindings).length > 0;
  const note = hasLatches ? ['* Stays on until another * or stop:', '  no key releases have been seen.'] : [];
  const height = clamp(rows - note.length, 1, bindings.length + 2);
  const blocks = players.flatMap(([seat, own]) => {
    const stop = reportsReleases ? [] : stopKeysOf(own);
    const lines = table([
      ...own.map((binding) => [keysText(binding.keys), binding.action + MARKS[behaviourOf(binding, reportsReleases)]]),
      ...(stop.length > 0 ? [[keysText(stop), 'stop']] : []),
    ]);
    if (players.length > 1 || seat > 0) lines.unshift(`Player ${seat + 1}`);
    return Array.from({ length: Math.ceil(lines.length / height) }, (_, i) =>
      lines.slice(i * height, (i + 1) * height),
    );
  });
  const length = Math.max(0, ...blocks.map((block) => block.length));
  return [...table(Array.from({ length }, (_, row) => blocks.map((block) => `${block[row] ?? ''}  `))), ...note];
}
