const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowUp: 'up',
  ArrowDown: 'down',
  ' ': 'space',
};

const PUNCTUATION: Readonly<Record<string, string>> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};

/** What a key types, or its name. Autofill sends key events that have neither. */
export function characterOf({ key = '' }: KeyboardEvent): string {
  return KEY_NAMES[key] ?? key.toLowerCase();
}

/** What a physical key types on a US keyboard. */
export function placeOf(code = ''): string | undefined {
  return PUNCTUATION[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();
}

/** What each physical key typed last, oldest first. A page has one keyboard, however many games come and go in it. */
const typed = new Map<string, string>();

/** Tells what the person's keys type: those that the browser names, as Chromium does, and those that are pressed. */
export function watchLayout(learn: (character: string, place?: string) => void, signal: AbortSignal): void {
  const learnAll = (characters: ReadonlyMap<string, string>): void => {
    for (const [code, character] of characters) if (placeOf(code)) learn(character, placeOf(code));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!placeOf(event.code) || event.shiftKey || event.altKey || event.getModifierState('AltGraph')) return;
    typed.delete(event.code);
    typed.set(event.code, characterOf(event));
    learn(characterOf(event), placeOf(event.code));
  };
  window.addEventListener('keydown', onKeyDown, { signal, capture: true });
  learnAll(typed);
  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<ReadonlyMap<string, string>> } };
  // A frame of another site is refused, and then learns from presses alone.
  keyboard?.getLayoutMap?.().then(
    (named) => [named, typed].forEach(learnAll),
    () => {},
  );
}
