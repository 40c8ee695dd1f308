// What a game declares, as data, for a pointer, a gamepad and a speaker. Keys are in keys.ts.
import { InputError, quote, unknownName } from './errors.js';
import { checkWord } from './input.js';
import { LIMITS } from './limits.js';
import type { Box } from './scene.js';
import type { Schema } from './schema.js';

const POINTER_BUTTONS = ['primary', 'secondary', 'middle'] as const;
/** In the order of the web's standard gamepad. */
const GAMEPAD_BUTTONS = [
  ...(['south', 'east', 'west', 'north', 'leftBumper', 'rightBumper', 'leftTrigger', 'rightTrigger'] as const),
  ...(['select', 'start', 'leftStick', 'rightStick', 'up', 'down', 'left', 'right'] as const),
];
const STICKS = ['leftX', 'leftY', 'rightX', 'rightY'] as const;
const WAVES = ['sine', 'triangle', 'square', 'sawtooth', 'noise'] as const;

interface Seated {
  /** Counts from 0, the default. */
  readonly player?: number;
}

interface ButtonBinding<Action, Button> extends Seated {
  /** An action, or an axis setting such as `'card=2'`. */
  readonly action: Action;
  readonly button: Button;
  /** A tap holds the action for one tick per press. A hold lasts while the button is down. */
  readonly mode: 'tap' | 'hold';
}

interface AxisBinding<Axis, Source> extends Seated {
  readonly axis: Axis;
  readonly from: Source;
}

/** What a mouse, pen or finger gives: an action from a button, or an axis from its place in the scene. */
export type PointerBinding<Action extends string = string, Axis extends string = string> =
  | (ButtonBinding<Action, (typeof POINTER_BUTTONS)[number]> & {
      /** Only presses in this part of the scene count. */
      readonly within?: Box;
    })
  | (AxisBinding<Axis, 'x' | 'y'> & {
      /** Steps of the axis to a unit of the scene, 1 by default. The value is rounded down. */
      readonly scale?: number;
    });

/** What a standard gamepad gives: an action from a button, or an axis from a stick, whose tilt spans the axis's range. */
export type GamepadBinding<Action extends string = string, Axis extends string = string> =
  ButtonBinding<Action, (typeof GAMEPAD_BUTTONS)[number]> | AxisBinding<Axis, (typeof STICKS)[number]>;

/** A file, or a tone that is synthesised. */
export type Sound = { /** From 0 to 1, the default. */ readonly volume?: number } & (
  | { readonly url: string }
  | {
      readonly wave: (typeof WAVES)[number];
      /** The pitches that it slides through, evenly spaced in time. */
      readonly hertz: readonly number[];
      readonly seconds: number;
    }
);

type Rule = readonly [expected: string, isMet: (value: unknown) => boolean];
type Rules = Readonly<Record<string, Rule>>;

const isPositive = (value: unknown): boolean => Number.isFinite(value) && (value as number) > 0;
const among = (names: readonly unknown[]): Rule => [`one of ${names.join(', ')}`, (value) => names.includes(value)];
const optional = ([expected, isMet]: Rule): Rule => [expected, (value) => value === undefined || isMet(value)];
const TEXT: Rule = ['a text', (value) => typeof value === 'string'];
const POSITIVE: Rule = ['a number above 0', isPositive];
const PLAYER = optional([
  "a player's index",
  (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) < LIMITS.players,
]);
const BOX: Rule = [
  '{ x, y, width, height }',
  (value) => ['x', 'y', 'width', 'height'].every((name) => Number.isFinite(Object(value)[name])),
];
const VOLUME = optional(['from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1]);
const BUTTON = { action: TEXT, mode: among(['tap', 'hold']), player: PLAYER };
const AXIS = { axis: TEXT, player: PLAYER };

const DEVICES = {
  pointer: {
    button: { ...BUTTON, button: among(POINTER_BUTTONS), within: optional(BOX) },
    axis: { ...AXIS, from: among(['x', 'y']), scale: optional(POSITIVE) },
  },
  gamepad: { button: { ...BUTTON, button: among(GAMEPAD_BUTTONS) }, axis: { ...AXIS, from: among(STICKS) } },
};
const FILE: Rules = { url: TEXT, volume: VOLUME };
const TONE: Rules = {
  wave: among(WAVES),
  hertz: ['a list of numbers above 0', (value) => Array.isArray(value) && value.length > 0 && value.every(isPositive)],
  seconds: POSITIVE,
  volume: VOLUME,
};

function checkFields(given: unknown, rules: Rules, source: string): void {
  const refuse = (reason: string): never => {
    throw new InputError(reason, { source });
  };
  const names = Object.keys(rules);
  if (typeof given !== 'object' || given === null) refuse(`expected { ${names.join(', ')} }, not ${quote(given)}`);
  for (const name of Object.keys(given as object)) if (!names.includes(name)) refuse(unknownName('field', name, names));
  for (const [name, [expected, isMet]] of Object.entries(rules)) {
    const value: unknown = Reflect.get(given as object, name);
    if (!isMet(value)) refuse(`${name} must be ${expected}, not ${quote(value)}`);
  }
}

export function checkBindings(device: keyof typeof DEVICES, bindings: unknown, schema: Schema, game: string): void {
  if (!Array.isArray(bindings)) throw new InputError(`${device} must be a list of bindings`, { source: game });
  for (const [index, binding] of bindings.entries()) {
    const source = `${game}: ${device}[${index}]`;
    const kind = binding?.axis === undefined ? 'button' : 'axis';
    checkFields(binding, DEVICES[device][kind], source);
    if (kind === 'button') checkWord(binding.action, schema, { source });
    else if (!Object.hasOwn(schema.axes, binding.axis))
      throw new InputError(unknownName('axis', binding.axis, Object.keys(schema.axes)), { source });
  }
}

export function checkSounds(sounds: unknown, { events }: Schema, game: string): void {
  if (typeof sounds !== 'object' || sounds === null || Array.isArray(sounds))
    throw new InputError('sounds must be an object, with a sound for each event by name', { source: game });
  for (const [event, given] of Object.entries(sounds)) {
    const source = `${game}: sounds.${event}`;
    if (!Object.hasOwn(events, event))
      throw new InputError(unknownName('event', event, Object.keys(events)), { source });
    if (given === undefined) continue;
    for (const sound of [given].flat()) checkFields(sound, sound?.url === undefined ? TONE : FILE, source);
  }
}
