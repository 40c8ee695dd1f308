export interface Keystroke {
  /** A key is typed where the terminal reports nothing more about it. The rest comes with the kitty protocol. */
  readonly kind: 'type' | 'press' | 'repeat' | 'release';
  readonly key: string;
  /** Names the physical key, which stays the same if shift changes while it is down. */
  readonly code?: string;
  /** What the key types on a US keyboard, if that is something else. */
  readonly place?: string;
  readonly isShifted?: boolean;
}

/** Something that a terminal sent. */
export type KeyEvent = Keystroke | { readonly kind: 'interrupt' | 'blur' | 'offer of releases' };

const NAMES: Readonly<Record<string, string>> = {
  ' ': 'space',
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
};
const BY_LAST_LETTER: Readonly<Record<string, string>> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
};
const BY_NUMBER: Readonly<Record<string, string>> = { 1: 'home', 4: 'end', 7: 'home', 8: 'end' };
/** The kitty protocol numbers the keypad from here. A gap is a key with no name. */
const FIRST_KEYPAD_CODE = 57399;
const KEYPAD = [...'0123456789./*-+', 'enter', '=', ',', 'left', 'right', 'up', 'down', '', '', 'home', 'end'];
const [SHIFT, CONTROL, LOCKS] = [1, 4, 64 + 128];

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: escape sequences begin with one
/** A function key of the Linux console or rxvt, a control sequence, a function key, a key with alt, or one character. */
const TOKEN = /\x1b\[(?:\[[A-E]|\d+\$)|\x1b\x1b?\[([0-?]*)[ -/]*([@-~])|\x1b\x1b?O[\d;]*([@-~])|\x1b[^\x1b\x03]|./gsu;
const UNFINISHED = /\x1b(\[\[|\x1b?\[[ -?]{0,64}|\x1b?O[\d;]{0,8})?$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: escape sequences begin with one

/** Splits off the end of some input that may be the start of a sequence, whose rest is still on its way. */
export function splitUnfinished(text: string): [whole: string, unfinished: string] {
  const start = UNFINISHED.exec(text)?.index ?? text.length;
  return [text.slice(0, start), text.slice(start)];
}

/** The events in a terminal's input. What has no name here, such as a function key, is dropped whole. */
export function parseKeys(text: string): KeyEvent[] {
  return [...text.matchAll(TOKEN)].flatMap(([token, parameters, last, functionKey]): KeyEvent | [] => {
    if (last) return parseSequence(parameters, last) ?? [];
    if (token === '\x03') return { kind: 'interrupt' };
    const key = functionKey ? BY_LAST_LETTER[functionKey] : nameOf(token);
    return key ? { kind: 'type', key } : [];
  });
}

function nameOf(character: string): string | undefined {
  return NAMES[character] ?? (/^\P{C}$/u.test(character) ? character.toLowerCase() : undefined);
}

function nameOfCode(code: number): string | undefined {
  return KEYPAD[code - FIRST_KEYPAD_CODE] ?? (code <= 0x10ffff ? nameOf(String.fromCodePoint(code)) : undefined);
}

function parseSequence(parameters: string, last: string): KeyEvent | undefined {
  if (last === 'u' && parameters.startsWith('?')) return { kind: 'offer of releases' };
  if (last === 'O' && parameters === '') return { kind: 'blur' };
  if (!/^[\d:;]*$/.test(parameters)) return undefined;
  const [[code, shifted, inBaseLayout], [modifiersPlusOne, action] = []] = parameters
    .split(';')
    .map((group) => group.split(':').map(Number));
  const modifiers = ((modifiersPlusOne || 1) - 1) & ~LOCKS;
  const kind = action === 3 ? 'release' : action === 2 ? 'repeat' : 'press';
  const isC = last === 'u' && [code, inBaseLayout].includes('c'.charCodeAt(0));
  if (isC && modifiers === CONTROL && kind !== 'release') return { kind: 'interrupt' };
  if (last !== 'u') {
    const key = last === '~' ? BY_NUMBER[code] : BY_LAST_LETTER[last];
    return key ? { kind, key, code: key } : undefined;
  }
  const key = nameOfCode((modifiers & SHIFT && shifted) || code);
  const isShortcut = (modifiers & ~SHIFT) !== 0 && kind !== 'release';
  const place = inBaseLayout ? nameOfCode(inBaseLayout) : undefined;
  const isShifted = (modifiers & SHIFT) !== 0;
  return key && !isShortcut ? { kind, key, code: String(code), place, isShifted } : undefined;
}
