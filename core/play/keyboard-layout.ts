import type { KeyBinding } from '../keys.js';

/** Relates a person's keyboard to a game's keys. A place is named by what it types on a US keyboard. */
export interface KeyboardLayout {
  /** The key that is meant by the one that typed this character. Without a place, that is guessed from the character. */
  keyOf(character: string, place?: string): string;
  /** Notes what a place types with no modifier down. */
  learn(character: string, place?: string): void;
  /** What is printed on the person's own key, as far as is known. */
  labelOf(key: string): string;
}

/** The three rows of letters. Few devices tell their layout, but one key that differs tells these apart. */
const US = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
const RUSSIAN = 'йцукенгшщзхъфывапролджэячсмитьбю.';
const LAYOUTS = [US, 'azertyuiop^$qsdfghjklmùwxcvbn,;:!', 'qwertzuiopü+asdfghjklöäyxcvbnm,.-', RUSSIAN];

const isAscii = (character: string): boolean => /^[ -~]$/.test(character);
const usualPlaceOf = (character: string): string =>
  /^[а-я]$/.test(character) ? US[RUSSIAN.indexOf(character)] : character;

export function createKeyboardLayout(bindings: readonly KeyBinding[]): KeyboardLayout {
  const keysIn = (some: readonly KeyBinding[]): Set<string> =>
    new Set(some.flatMap(({ keys, stop = [] }) => [...keys, ...stop]));
  const bound = keysIn(bindings);
  const boundByPlace = keysIn(bindings.filter(({ byPlace }) => byPlace));
  let characters = new Map<string, string>();

  const keyOf = (character: string, place = usualPlaceOf(character)): string => {
    if (boundByPlace.has(place)) return place;
    if (bound.has(character)) return character;
    // The place stands in on layouts that type no Latin letter there, or a digit only with Shift.
    return !isAscii(character) || (/^\d$/.test(place) && bound.has(place)) ? place : character;
  };

  return {
    keyOf,
    learn: (character, place = usualPlaceOf(character)) => {
      const index = [...US].indexOf(place);
      if (index < 0 || [...character].length !== 1 || (characters.get(place) ?? place) === character) return;
      const layout = LAYOUTS.find((known) => known[index] === character);
      if (layout) characters = new Map([...US].map((each, at) => [each, layout[at]]));
      else characters.set(place, character);
    },
    labelOf: (key) => {
      const character = characters.get(key) ?? key;
      return keyOf(character, key) === key ? character : key;
    },
  };
}
