import type { Engine } from '../engine/engine.js';
import { hashKey } from '../engine/hash-sum.js';
import { quote } from '../errors.js';
import { NET_LIMITS, type Setting } from './messages.js';

/** What all players must agree on before the first tick. */
export class Setup {
  readonly settings: readonly Setting[];
  readonly digest: number;

  constructor(engine: Engine) {
    const { game, seed, options, players, tick, inputState } = engine;
    const named = Object.keys(options)
      .sort()
      .map((name): [string, unknown] => [`option ${name}`, options[name]]);
    const listed = named.splice(0, NET_LIMITS.settings - 10);
    const values: [string, unknown][] = [
      ['the game', game.name],
      ['the version', game.version ?? 1],
      ['the seed', seed],
      ...listed,
      ['a further option', JSON.stringify(named)],
      ['the number of players', players],
      ['the list of actions', inputState.actions.join(' ')],
      [
        'the list of axes',
        Object.entries(game.schema.axes)
          .map(([name, { min, max }]) => `${name} ${min}..${max}`)
          .join(', '),
      ],
      ['the first tick', tick],
      ['the first hash', engine.hash()],
    ];
    const short = (text: string): string => text.slice(0, NET_LIMITS.settingLength);
    this.settings = values.map(([name, value]) => [short(name), short(quote(value)), hashKey(JSON.stringify(value)).b]);
    this.digest = hashKey(JSON.stringify(this.settings)).b;
  }

  /** The first of another player's settings that differs, in words. */
  differenceFrom(theirs: readonly Setting[], player: number): string | undefined {
    for (const [name, shown, digest] of this.settings) {
      const other = theirs.find(([otherName]) => otherName === name);
      if (other?.[2] === digest) continue;
      // What a peer sends is shown as it is only if it is printable.
      const text = other === undefined ? 'missing' : /^[ -~]*$/.test(other[1]) ? other[1] : quote(other[1]);
      return `${name} is ${shown} here, and ${text === shown ? 'differs further on' : text} for player ${player + 1}`;
    }
    const extra = theirs.find(([name]) => !this.settings.some(([own]) => own === name));
    return extra && `${quote(extra[0])} is set for player ${player + 1}, and missing here`;
  }
}
