import { clamp, type Simulation } from 'tickproof';
import { describeAllowed, type OptionSpec, type OptionValue, parseOption } from '../../core/internal.js';
import { botsOf } from '../../core/play/internal.js';
import type { Seats, Wish } from './address.js';
import type { ArcadeSession } from './arcade-session.js';
import { byId, element, inWords } from './dom.js';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** What was typed in the form and is not applied yet, by the id of its field. */
export type Typed = Readonly<Record<string, string>>;

const MOST_TEXT_ROWS = 12;
const RANDOM_SEEDS = 100_000;

function choice(values: readonly (readonly [value: string, label: string])[], chosen: string): HTMLSelectElement {
  const options = values.map(([value, label]) => element('option', { value, selected: value === chosen }, label));
  return element('select', {}, ...options);
}

function controlFor(spec: OptionSpec, value: OptionValue): Control {
  const text = String(value);
  if ('values' in spec) {
    return choice(
      spec.values.map((allowed) => [String(allowed), String(allowed)]),
      text,
    );
  }
  if ('min' in spec) {
    const range = { min: String(spec.min), max: String(spec.max), step: spec.fractional ? 'any' : '1' };
    return element('input', { type: 'number', ...range, value: text, title: describeAllowed(spec) });
  }
  if (typeof value === 'boolean') return element('input', { type: 'checkbox', checked: value });
  // A one-line field would drop line breaks without a word.
  const rows = text.split('\n').length;
  const typing = { value: text, spellcheck: false, autocapitalize: 'off' };
  const hasLines = rows > 1 || ('examples' in spec && spec.examples?.some((example) => example.includes('\n')));
  if (!hasLines && !('multiline' in spec && spec.multiline)) return element('input', typing);
  return element('textarea', { ...typing, wrap: 'off', rows: clamp(rows, 4, MOST_TEXT_ROWS) });
}

/** A list of the examples of a long text, such as a map, which fills its field. */
function examplesFor(name: string, spec: OptionSpec, control: Control): HTMLElement[] {
  if (control.type !== 'textarea' || !('examples' in spec) || !spec.examples?.length) return [];
  const labelOf = (text: string, index: number): string => (/^.{1,30}$/.test(text) ? text : `Example ${index + 1}`);
  const examples = spec.examples.map((text, index) => [text, labelOf(text, index)] as const);
  const select = choice([['', 'Examples…'], [spec.default, 'Default'], ...examples], '');
  select.selectedIndex = 0;
  select.ariaLabel = `Examples of ${inWords(name)}`;
  select.onchange = () => {
    if (select.selectedIndex > 0) control.value = select.value;
  };
  return [select];
}

function field(id: string, label: string, control: Control, description?: string): HTMLElement {
  control.id = id;
  const row = element('div', { className: 'field' }, element('label', { htmlFor: id }, label), control);
  if (description === undefined) return row;
  control.setAttribute('aria-describedby', `about-${id}`);
  row.append(element('small', { id: `about-${id}` }, description));
  return row;
}

/** Calls back when the form asks for a new game. Its button for the defaults passes over what is typed. */
export function connectSetup(start: (read: (game: Wish['game']) => Wish, usesTyped: boolean) => void): void {
  const form = byId<HTMLFormElement>('setup');
  form.onsubmit = (event) => {
    event.preventDefault();
    start(readSetup, true);
  };
  byId('shuffle').onclick = () => {
    byId<HTMLInputElement>('seed').value = String(1 + Math.floor(Math.random() * RANDOM_SEEDS));
    form.requestSubmit();
  };
  byId('defaults').onclick = () => start((game) => ({ game }), false);
}

/** Fills the form from a game's declared options. */
export function showSetup({ game, options, seed }: Pick<Simulation, 'game' | 'options' | 'seed'>): void {
  byId<HTMLInputElement>('seed').value = String(seed);
  const fields = Object.entries(game.schema.options).map(([name, spec]) => {
    const control = controlFor(spec, options[name] ?? spec.default);
    const row = field(`option-${name}`, inWords(name), control, spec.description);
    control.before(...examplesFor(name, spec, control));
    return row;
  });
  byId('options').replaceChildren(...fields);
  for (const control of controls()) control.dataset.applied = textOf(control);
}

const controls = (): HTMLInputElement[] => [
  ...byId('setup').querySelectorAll<HTMLInputElement>('#seed, [id^=option-]'),
];
const textOf = ({ type, checked, value }: HTMLInputElement): string => (type === 'checkbox' ? String(checked) : value);

export function readTyped(): Typed {
  const edited = controls().filter((control) => textOf(control) !== control.dataset.applied);
  return Object.fromEntries(edited.map((control) => [control.id, textOf(control)]));
}

export function showTyped(typed: Typed): void {
  for (const control of controls().filter(({ id }) => id in typed)) {
    if (control.type === 'checkbox') control.checked = typed[control.id] === 'true';
    else control.value = typed[control.id];
  }
}

/** The seed and options that the form holds. */
function readSetup(game: Wish['game']): Wish {
  const specs = game.schema.options;
  const options = Object.keys(specs).map((name) => {
    const control = byId<HTMLInputElement>(`option-${name}`);
    return [name, control.type === 'checkbox' ? control.checked : parseOption(specs, name, control.value)];
  });
  return { game, seed: byId<HTMLInputElement>('seed').value, options: Object.fromEntries(options) };
}

/** Shows who plays each player. A change takes effect in the current run. */
export function showSeats({ seats, simulation }: ArcadeSession, onChange: (seats: Seats) => void): void {
  const { game } = simulation;
  const bots = Object.keys({ ...game.bots, ...botsOf(game) });
  const players = [['', 'Person'] as const, ...bots.map((name) => [name, `Bot: ${name}`] as const)];
  const selects = seats.map((seat) => choice(players, seat ?? ''));
  const focused = document.activeElement?.id;
  byId('seats').replaceChildren(
    ...selects.map((select, player) => field(`seat-${player}`, `Player ${player + 1}`, select)),
  );
  byId('seats').onchange = () => onChange(selects.map(({ value }) => value || undefined));
  selects.find(({ id }) => id === focused)?.focus();
}
