import { EventEmitter } from 'node:events';
import { createTerminalKeyboard } from 'tickproof/terminal';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';

const BINDINGS = [
  { action: 'left', keys: ['left'], mode: 'hold', stop: ['down'] },
  { action: 'right', keys: ['right'], mode: 'hold', stop: ['down'] },
  { action: 'jump', keys: ['space', 'é'], mode: 'tap' },
  { action: 'left', keys: ['a'], mode: 'hold', player: 1 },
  { action: 'boost', keys: ['!'], mode: 'hold', player: 1 },
];

function open(bindings = BINDINGS) {
  const input = Object.assign(new EventEmitter(), {
    isRaw: false,
    setRawMode: (isRaw) => Object.assign(input, { isRaw }),
  });
  const [heard, written] = [[], []];
  const keyboard = createTerminalKeyboard(bindings, {
    input,
    output: { isTTY: true, write: (text) => written.push(text) },
    onKey: (key) => heard.push(key),
    onInterrupt: () => heard.push('Ctrl-C'),
  });
  onTestFinished(keyboard.close);
  const send = (data) => input.emit('data', Buffer.from(data));
  const ticks = (count) =>
    Array.from({ length: count }, () =>
      keyboard
        .read()
        .map((held) => held.join('+'))
        .join('|'),
    );
  return { keyboard, input, send, ticks, heard, written };
}

afterEach(() => vi.useRealTimers());

describe('without key releases', () => {
  test('each tap is one press', () => {
    const { send, ticks } = open();
    send('  ');
    expect(ticks(5)).toEqual(['jump|', '|', 'jump|', '|', '|']);
  });

  test("steering lasts until the opposite or a stop key, whatever the other player's keys do", () => {
    const { send, ticks } = open();
    send('\x1b[DA');
    expect(ticks(100).at(-1)).toBe('left|left');
    send('\x1bOC');
    expect(ticks(2)).toEqual(['right|left', 'right|left']);
    send('\x1b[B');
    expect(ticks(1)).toEqual(['|left']);
    send('\x7f');
    expect(ticks(1)).toEqual(['|']);
  });

  test.each([2, 10, 20, 60])(
    'at %i ticks a second, a held key leaves at most two presses and loses no other',
    (rate) => {
      const hold = () => {
        const opened = open(['right', 'up'].map((action) => ({ action, keys: [action], mode: 'tap' })));
        for (let sixtieth = 1; sixtieth <= 60; sixtieth++) {
          if (sixtieth % 2 === 0) opened.send('\x1b[C');
          if (sixtieth % (60 / rate) === 0) opened.ticks(1);
        }
        return opened;
      };
      expect(hold().ticks(40).filter(Boolean).length).toBeLessThanOrEqual(2);
      const { send, ticks } = hold();
      send('\x1b[A');
      expect(ticks(3)).toContain('up');
    },
  );

  test('a Cyrillic letter stands for its place', () => {
    const { send, ticks, heard, keyboard } = open();
    send('фй');
    expect([ticks(1), heard, keyboard.labelOf('a')]).toEqual([['|left'], ['a', 'q'], 'ф']);
  });

  test("other terminals' function keys type nothing, whole or a byte at a time", () => {
    const { send, heard } = open();
    const keys = '\x1b[[A\x1bO2Q\x1bO1;2P\x1b[23$x';
    send(keys);
    for (const byte of keys) send(byte);
    expect(heard).toEqual(['x', 'x']);
  });

  test('keys may arrive a byte at a time', () => {
    const { send, heard } = open();
    for (const byte of Buffer.from('\x1b[Dé\x1bOA\r\x1b[1;2C\x1b[4~\x03')) send([byte]);
    expect(heard).toEqual(['left', 'é', 'up', 'enter', 'right', 'end', 'Ctrl-C']);
  });

  test('escape is known by the silence after it', () => {
    vi.useFakeTimers();
    const { send, heard } = open();
    send('\x1b');
    expect(heard).toEqual([]);
    vi.runAllTimers();
    expect(heard).toEqual(['escape']);
  });

  test('function keys, shortcuts and replies type nothing', () => {
    const { send, heard } = open();
    send('\x1b[15~\x1bOP\x1ba\x01\x1b[?62;4c\x1b[<0;3;3M\x1b[99999999999u\x1b[Ix');
    expect(heard).toEqual(['x']);
  });
});

describe('with the kitty protocol', () => {
  const openKitty = () => {
    const opened = open();
    opened.send('\x1b[?0u');
    return opened;
  };

  test('it is switched on only when offered, and off with raw mode on close', () => {
    const { send, written, keyboard, input } = open();
    expect([written, keyboard.reportsReleases, input.isRaw]).toEqual([['\x1b[?u'], false, true]);
    send('\x1b[?0u\x1b[?0u');
    expect(keyboard.reportsReleases).toBe(false);
    send('\x1b[13;1:3u');
    expect(keyboard.reportsReleases).toBe(true);
    keyboard.close();
    keyboard.close();
    expect(written.slice(1)).toEqual(['\x1b[>15u\x1b[?1004h', '\x1b[?1004l\x1b[<u']);
    expect([input.isRaw, input.listenerCount('data')]).toEqual([false, 0]);
  });

  test('a terminal that offers releases and sends none is played as one that offers none', () => {
    const { send, ticks } = openKitty();
    send('\x1b[32u\x1b[32u\x1b[D');
    expect(ticks(4)).toEqual(['jump|', '|', 'left+jump|', 'left|']);
    send('\x1b[C');
    expect(ticks(2)).toEqual(['right|', 'right|']);
  });

  test('keys chosen for their place keep it on AZERTY, and those chosen for their letter keep that', () => {
    const { send, ticks, keyboard } = open([
      { action: 'up', keys: ['w'], mode: 'tap', byPlace: true },
      { action: 'down', keys: ['z'], mode: 'tap', byPlace: true },
      { action: 'map', keys: ['m'], mode: 'tap' },
    ]);
    send('\x1b[?0u\x1b[122::119u\x1b[109::59u');
    expect(ticks(2)).toEqual(['up', 'map']);
    expect(['w', 'z', 'm'].map(keyboard.labelOf)).toEqual(['z', 'w', 'm']);
  });

  test('a hold lasts from press to release, for both players at once', () => {
    const { send, ticks } = openKitty();
    send('\x1b[D\x1b[97u');
    expect(ticks(9).at(-1)).toBe('left|left');
    send('\x1b[1;1:3D');
    expect(ticks(1)).toEqual(['|left']);
    send('\x1b[97;1:3u');
    expect(ticks(1)).toEqual(['|']);
  });

  test('a tap does not repeat, and a press released between two ticks still counts', () => {
    const { send, ticks } = openKitty();
    send('\x1b[32u\x1b[32;1:2u\x1b[32;1:2u\x1b[97u\x1b[97;1:3u');
    expect(ticks(3)).toEqual(['jump|left', '|', '|']);
  });

  test('a key does not stick when shift is let go first, or the window loses focus', () => {
    const { send, ticks } = openKitty();
    send('\x1b[49:33;2u');
    expect(ticks(2)).toEqual(['|boost', '|boost']);
    send('\x1b[49;1:3u');
    expect(ticks(1)).toEqual(['|']);
    send('\x1b[D\x1b[O');
    expect(ticks(1)).toEqual(['|']);
  });

  test('Ctrl-C, escape and the keypad are heard, also with caps lock or another layout; shift alone is not', () => {
    const { send, heard } = openKitty();
    send('\x1b[99;69u\x1b[99;5:3u\x1b[1089::99;5u\x1b[27u\x1b[57441;2u\x1b[57400;129u\x1b[97;3u');
    expect(heard).toEqual(['Ctrl-C', 'Ctrl-C', 'escape', '1']);
  });
});
