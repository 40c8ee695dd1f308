import { InputError, sceneOf } from 'tickproof';
import { expect, test } from 'vitest';
import { course } from './support.js';

test.each([
  ['a letter', 'a'],
  ['a composed accent', '\u00e9'],
  ['a letter with two combining accents', 'e\u0323\u0302'],
  ['a Han character outside the basic plane', '𠮷'],
  ['a Devanagari syllable', 'कि'],
  ['a Devanagari conjunct', 'क्षि'],
  ['a Thai syllable', 'น้ำ'],
  ['a pointed Hebrew letter', 'שָׁ'],
  ['a Hangul syllable in parts', '\u1112\u1161\u11ab'],
  ['an emoji with a skin tone', '👍🏽'],
  ['a family', '👨‍👩‍👧‍👦'],
  ['a kiss with two skin tones', '👩🏻‍❤️‍💋‍👨🏿'],
  ['a flag', '🇨🇴'],
  ['a flag of tags', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'],
  ['a keycap', '1️⃣'],
])('%s counts as one of 16 characters', (_, character) => {
  expect(sceneOf(course({ name1: character.repeat(16) })).hud[0]).toContain(character.repeat(16));
  expect(() => course({ name2: character.repeat(17) })).toThrow('name2: has 17 characters; the limit is 16');
});

test('a joiner between letters does not make them one character', () => {
  expect(() => course({ name1: 'a\u200d'.repeat(17) })).toThrow('has 17 characters');
});

test.each(['a\nb', '\u001b[2J', 'a\u009bb', 'a\u202eb', 'a\ud83d'])(
  'the control character in %j is refused',
  (name1) => {
    expect(() => course({ name1 })).toThrow(InputError);
    expect(() => course({ name1 })).toThrow(/^name1: a name cannot hold the control character U\+[0-9A-F]{4}$/);
  },
);

test('a tower of accents is refused', () => {
  expect(() => course({ name1: `ab${'\u0301'.repeat(500_000)}` })).toThrow('character 2 carries too many marks');
});

test('spaces around a name are dropped, and an empty one is the default', () => {
  const { hud } = sceneOf(course({ mode: 'versus', name1: '  Anna ', name2: ' ' }));
  expect(hud.map((line) => line.slice(0, 5))).toEqual(['Anna ', 'Bert ']);
});
