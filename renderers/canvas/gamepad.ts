import { type Controller, createKeyController, type GamepadBinding, type Schema, type Simulation } from 'tickproof';
import { canvasClock } from './clock.js';
import { type DeviceSettings, inputOf, seated } from './device.js';

/** A page's gamepads as one controller. */
export interface CanvasGamepad extends Controller {
  /** Whether a press still waits for its tick. */
  hasPresses(): boolean;
  /** Stops listening. */
  close(): void;
}

/** Their places in the standard layout of the Gamepad specification. */
const BUTTONS: readonly Extract<GamepadBinding, { button: unknown }>['button'][] = [
  ...(['south', 'east', 'west', 'north', 'leftBumper', 'rightBumper', 'leftTrigger', 'rightTrigger'] as const),
  ...(['select', 'start', 'leftStick', 'rightStick', 'up', 'down', 'left', 'right'] as const),
];
const STICKS = ['leftX', 'leftY', 'rightX', 'rightY'];
/** A stick at rest is never quite in the middle. */
const DEAD_ZONE = 0.15;

/** From -1 to 1, or undefined at rest. The dead zone is round, so that it bends no direction. */
function tiltOf({ axes }: Gamepad, index: number): number | undefined {
  const reach = Math.hypot(axes[index], axes[index ^ 1]);
  if (!(reach > DEAD_ZONE)) return undefined;
  return (axes[index] / reach) * Math.min(1, (reach - DEAD_ZONE) / (1 - DEAD_ZONE));
}

/** Listens for a game's `gamepad` bindings. Standard gamepads go to the players who have bindings, in order. */
export function createCanvasGamepad<S extends Schema>(
  simulation: Simulation<S>,
  { players, onPress }: DeviceSettings = {},
): CanvasGamepad {
  const { gamepad = [], schema } = simulation.game;
  const bindings = seated<GamepadBinding>(gamepad, simulation.players, players);
  const owners = [...new Set(bindings.map(({ player = 0 }) => player))].sort((a, b) => a - b);
  const buttons = bindings.filter((binding) => 'button' in binding);
  const sticks = bindings.filter((binding) => 'axis' in binding);
  const keyOf = ({ player = 0, button }: (typeof buttons)[number]): string => `${player} ${button}`;
  const keys = createKeyController(buttons.map((binding) => ({ ...binding, keys: [keyOf(binding)] })));
  /** By player, the index of a gamepad. It is kept, so that one that is unplugged does not move the others. */
  const indexes = new Map<number, number>();
  let pads: readonly (Gamepad | null)[] = [];
  let active = new Set<unknown>();

  const padOf = (player = 0): Gamepad | undefined => pads[indexes.get(player) ?? -1] ?? undefined;
  const settingOf = ({ player, axis, from }: (typeof sticks)[number]): string | undefined => {
    const pad = padOf(player);
    const tilt = pad && tiltOf(pad, STICKS.indexOf(from));
    const { min, max } = schema.axes[axis];
    return tilt === undefined ? undefined : `${axis}=${Math.round(min + ((tilt + 1) / 2) * (max - min))}`;
  };

  const poll = (): void => {
    // A page that is not secure has no gamepads.
    pads = navigator.getGamepads?.() ?? [];
    for (const player of owners) if (!padOf(player)) indexes.delete(player);
    for (const pad of pads) {
      const player = owners.find((owner) => !indexes.has(owner));
      if (player !== undefined && pad?.mapping === 'standard' && ![...indexes.values()].includes(pad.index))
        indexes.set(player, pad.index);
    }
    const before = active;
    active = new Set(sticks.filter(settingOf));
    for (const binding of buttons) {
      const isDown = padOf(binding.player)?.buttons[BUTTONS.indexOf(binding.button)]?.pressed;
      if (isDown) active.add(binding);
      keys[isDown ? 'press' : 'release'](keyOf(binding));
    }
    if ([...active].some((binding) => !before.has(binding))) onPress?.();
  };

  // Gamepads send no events, and a press between two slow ticks must not be missed.
  const stop = bindings.length > 0 ? canvasClock.everyFrame(poll) : () => {};
  return {
    read: () => {
      const words = keys.read().flatMap((move, player) => move.map((word) => ({ player, word })));
      const tilts = sticks.map((binding) => ({ player: binding.player, word: settingOf(binding) }));
      return inputOf([...tilts, ...words], ({ word }) => word);
    },
    hasPresses: keys.hasPresses,
    close: () => {
      stop();
      keys.clear();
      pads = [];
    },
  };
}
