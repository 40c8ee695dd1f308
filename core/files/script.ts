import { InputError, type Place, quote } from '../errors.js';
import type { Hold } from '../holds.js';
import { type Controls, checkOneValueEach, checkWord, describePlayers, isAxisSetting } from '../input.js';
import { LIMITS } from '../limits.js';
import { linesOf, plainText } from './text.js';

/** As much of a simulation as says which inputs it takes. */
interface Target {
  readonly game: { readonly schema: Controls };
  readonly players: number;
}

/** Reads an input script. Given a simulation, it checks actions and players against it and ignores letter case. */
export function parseScript(text: string, simulation?: Target): Hold[] {
  const holds: Hold[] = [];
  let total = 0;
  for (const { line, content } of linesOf(plainText(text, 'script'))) {
    const words = content.split('#', 1)[0].trim();
    if (words === '') continue;
    const place = { source: 'script', line };
    const hold = parseHold(words, place, simulation);
    total += hold.ticks;
    checkTotal(total, place);
    if (hold.ticks > 0) holds.push(hold);
  }
  return holds;
}

/** Writes inputs as a script that `parseScript` reads back. */
export function formatScript(inputs: readonly Hold[]): string {
  return inputs.map((hold) => `${formatHold(hold)}\n`).join('');
}

export function formatHold({ ticks, actions }: Hold): string {
  const words = actions.flatMap((held, player) =>
    held.map((action) => (player === 0 ? action : `${player + 1}:${action}`)),
  );
  return [ticks, ...words].join(' ');
}

export function parseHold(text: string, place: Place, target?: Target): Hold {
  const [count, ...words] = text.trim().replace(/ ?= ?/g, '=').split(/\s+/);
  if (!/^\d+$/.test(count)) {
    throw new InputError(
      `expected a whole number of ticks, as in "30 left", not ${quote(count)}; start a comment with #`,
      place,
    );
  }
  const actions: string[][] = [];
  for (const word of words) {
    const [, seat = '1', name, value] = /^(?:(\d+):)?([A-Za-z][\w-]*)(?:=([+-]?\d{1,10}))?$/.exec(word) ?? [];
    if (name === undefined) {
      const example = isAxisSetting(word)
        ? 'an axis and a whole number, such as "aim=90"'
        : 'an action such as "fire" or "2:fire"';
      throw new InputError(`expected ${example}, not ${quote(word)}`, place);
    }
    const player = Number(seat) - 1;
    if (player < 0 || player >= LIMITS.players) {
      throw new InputError(`${quote(word)} names no player; players count from 1 to ${LIMITS.players}`, place);
    }
    const { actions: known = [], axes = {} } = target?.game.schema ?? {};
    const spell = (names: readonly string[]): string =>
      names.find((one) => one.toLowerCase() === name.toLowerCase()) ?? name;
    const action = value === undefined ? spell(known) : `${spell(Object.keys(axes))}=${Number(value)}`;
    if (target) checkMove([action], player, target, place);
    while (actions.length <= player) actions.push([]);
    if (!actions[player].includes(action)) actions[player].push(action);
    if (actions[player].length > LIMITS.actions + LIMITS.axes)
      throw new InputError(`holds over ${LIMITS.actions} actions or ${LIMITS.axes} axes`, place);
  }
  for (const move of actions) checkOneValueEach(move, place);
  return { ticks: Number(count), actions };
}

/** Refuses inputs that the simulation could not play to their end. */
export function checkHolds(holds: readonly Hold[], target: Target): void {
  if (!Array.isArray(holds)) throw new InputError(`inputs must be a script or a list of holds, not ${quote(holds)}`);
  let total = 0;
  for (const [index, hold] of holds.entries()) {
    const place = { source: `inputs[${index}]` };
    if (
      !Number.isInteger(hold?.ticks) ||
      hold.ticks < 0 ||
      !Array.isArray(hold.actions) ||
      !hold.actions.every(Array.isArray)
    ) {
      throw new InputError("expected a hold such as { ticks: 30, actions: [['left']] }", place);
    }
    total += hold.ticks;
    checkTotal(total, place);
    for (const [player, move] of hold.actions.entries()) checkMove(move, player, target, place);
  }
}

export function checkTotal(ticks: number, place: Place): void {
  if (ticks > LIMITS.ticks) throw new InputError(`the inputs pass the limit of ${LIMITS.ticks} ticks here`, place);
}

export function checkMove(move: readonly string[], player: number, { game, players }: Target, place: Place): void {
  for (const word of move) checkWord(word, game.schema, place);
  checkOneValueEach(move, place);
  if (player >= players && move.length > 0)
    throw new InputError(`has input for player ${player + 1}, but ${describePlayers(players)}`, place);
}
