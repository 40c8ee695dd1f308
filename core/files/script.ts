import { InputError, type Place, quote } from '../errors.js';
import { type Hold, HoldPool } from '../holds.js';
import { type Controls, checkOneValueEach, checkWord, describePlayers, isAxisSetting } from '../input.js';
import { LIMITS } from '../limits.js';
import { linesOf, plainText, positionOf } from './text.js';

/** As much of a simulation as says which inputs it takes. */
interface Target {
  readonly game: { readonly schema: Controls };
  readonly players: number;
}

/** Reads an input script. Given a simulation, it checks actions and players against it and ignores letter case. */
export function parseScript(text: string, simulation?: Target): Hold[] {
  const plain = plainText(text, 'script');
  // The counts alone first, so that a script past the limit is refused before it has filled the memory.
  const count = /(?:^|[\r\n])[^\S\r\n]*(\d+)(?![^\s#])/g;
  for (let total = 0, found = count.exec(plain); found; found = count.exec(plain)) {
    total += Number(found[1]);
    if (total > LIMITS.ticks) checkTotal(total, { source: 'script', line: positionOf(plain, count.lastIndex).line });
  }
  const holds: Hold[] = [];
  const pool = new HoldPool();
  for (const { line, content } of linesOf(plain)) {
    const comment = content.indexOf('#');
    const words = (comment < 0 ? content : content.slice(0, comment)).trim();
    if (words === '') continue;
    const hold = pool.holdFor(holds.length, words, () => parseHold(words, { source: 'script', line }, simulation));
    if (hold.ticks > 0) holds.push(hold);
  }
  return holds;
}

/** Writes inputs as a script that `parseScript` reads back. */
export function formatScript(inputs: readonly Hold[]): string {
  return inputs.length === 0 ? '' : `${formatHolds(inputs).join('\n')}\n`;
}

/** A line for each hold. Those that a long run shares are written once. */
export function formatHolds(holds: readonly Hold[]): string[] {
  const shared = new Map<Hold, string>();
  return holds.map((hold) => {
    let line = shared.get(hold);
    if (line === undefined) {
      line = formatHold(hold);
      if (Object.isFrozen(hold)) shared.set(hold, line);
    }
    return line;
  });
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
  const shared = new Set<Hold>();
  let total = 0;
  for (let index = 0; index < holds.length; index++) {
    const hold = holds[index];
    total += hold?.ticks;
    if (total <= LIMITS.ticks && shared.has(hold)) continue;
    if (Object.isFrozen(hold)) shared.add(hold);
    const place = { source: `inputs[${index}]` };
    if (
      !Number.isInteger(hold?.ticks) ||
      hold.ticks < 0 ||
      !Array.isArray(hold.actions) ||
      !hold.actions.every(Array.isArray)
    ) {
      throw new InputError("expected a hold such as { ticks: 30, actions: [['left']] }", place);
    }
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
