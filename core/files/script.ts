import { InputError, type Place, quote, unknownName } from '../errors.js';
import type { Hold } from '../holds.js';
import { describePlayers } from '../input.js';
import { LIMITS } from '../limits.js';
import { linesOf, plainText } from './text.js';

/** As much of a simulation as says which inputs it takes. */
interface Target {
  readonly game: { readonly schema: { readonly actions: readonly string[] } };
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
  const [count, ...words] = text.trim().split(/\s+/);
  if (!/^\d+$/.test(count)) {
    throw new InputError(
      `expected a whole number of ticks, as in "30 left", not ${quote(count)}; start a comment with #`,
      place,
    );
  }
  const actions: string[][] = [];
  for (const word of words) {
    const [, seat = '1', name] = /^(?:(\d+):)?([A-Za-z][\w-]*)$/.exec(word) ?? [];
    if (name === undefined)
      throw new InputError(`expected an action such as "fire" or "2:fire", not ${quote(word)}`, place);
    const player = Number(seat) - 1;
    if (player < 0 || player >= LIMITS.players) {
      throw new InputError(`${quote(word)} names no player; players count from 1 to ${LIMITS.players}`, place);
    }
    const action = target?.game.schema.actions.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name;
    if (target) checkAction(action, player, target, place);
    while (actions.length <= player) actions.push([]);
    if (!actions[player].includes(action)) actions[player].push(action);
    if (actions[player].length > LIMITS.actions) throw new InputError(`holds over ${LIMITS.actions} actions`, place);
  }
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
    for (const [player, held] of hold.actions.entries())
      for (const action of held) checkAction(action, player, target, place);
  }
}

export function checkTotal(ticks: number, place: Place): void {
  if (ticks > LIMITS.ticks) throw new InputError(`the inputs pass the limit of ${LIMITS.ticks} ticks here`, place);
}

export function checkAction(action: string, player: number, { game, players }: Target, place: Place): void {
  if (!game.schema.actions.includes(action))
    throw new InputError(unknownName('action', action, game.schema.actions), place);
  if (player >= players)
    throw new InputError(`has input for player ${player + 1}, but ${describePlayers(players)}`, place);
}
