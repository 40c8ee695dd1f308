import { InputError } from 'tickproof';
import { COMBINING_MARKS } from './combining-marks.js';
import { LONGEST_NAME } from './data.js';

/** A character class, from hexadecimal code points and ranges. */
function anyOf(ranges: string): string {
  return `[${ranges.replace(/[0-9a-f]+/g, '\\u{$&}').replace(/\s/g, '')}]`;
}

/** Marks, joiners, the Thai and Lao AM, Hangul vowels and finals, half-width voicing, skin tones and flag tags. */
const EXTENDER = anyOf(`${COMBINING_MARKS} 200c-200d e33 eb3 1160-11ff d7b0-d7ff ff9e-ff9f 1f3fb-1f3ff e0020-e007f`);
const JOINED_EMOJI = `\\u200d${anyOf('2190-2bff 1f000-1faff')}`;
/** A virama and the consonant that it binds, in the Indic scripts that write the two as one. */
const CONJUNCT = `${anyOf('94d 9cd acd b4d c4d d4d')}\\u200d?${anyOf('915-939 995-9b9 a95-ab9 b15-b39 c15-c39 d15-d3a')}`;
const FLAG = `${anyOf('1f1e6-1f1ff')}{2}`;
const CHARACTER = new RegExp(`(?:${FLAG}|.)(?:${JOINED_EMOJI}|${CONJUNCT}|${EXTENDER})*`, 'gsu');

/** Controls, line breaks, changes of writing direction that would reach past the name, and halves of a pair. */
const NOT_TEXT = new RegExp(anyOf('0-1f 7f-9f 2028-202e 2066-2069 d800-dfff'), 'u');

/** In UTF-16 units. The longest emoji takes 15, and a pile of accents would spill over the lines around it. */
const LONGEST_CHARACTER = 32;

/** Splits a text into what a person sees as its characters, alike on every engine. */
export function charactersOf(text: string): string[] {
  return text.match(CHARACTER) ?? [];
}

/** A player's name without the spaces around it, or the fallback if that leaves nothing. */
export function readName(given: string, source: string, fallback: string): string {
  const refuse = (reason: string): never => {
    throw new InputError(reason, { source });
  };
  const name = given.trim();
  const [control] = NOT_TEXT.exec(name) ?? [];
  if (control !== undefined) {
    const code = control.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    refuse(`a name cannot hold the control character U+${code}`);
  }
  const characters = charactersOf(name);
  if (characters.length > LONGEST_NAME) refuse(`has ${characters.length} characters; the limit is ${LONGEST_NAME}`);
  const overloaded = characters.findIndex(({ length }) => length > LONGEST_CHARACTER);
  if (overloaded >= 0) refuse(`character ${overloaded + 1} carries too many marks`);
  return name || fallback;
}
