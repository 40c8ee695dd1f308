import { type KeyBinding, keysOf, type Simulation } from 'tickproof';
import { type CanvasKeyboard, createCanvasGamepad, createCanvasKeyboard, createCanvasPointer } from 'tickproof/canvas';
import { readControllers } from '../../../core/play/internal.js';
import { byId } from '../dom.js';

/** The devices of the one person at this page. */
export interface SeatControls {
  readonly keys: readonly KeyBinding[];
  readonly keyboard: CanvasKeyboard;
  read(): readonly string[];
}

/** With a keyboard to themselves, a player also gets the first player's keys, for the actions that both have. */
function keysFor(simulation: Simulation, seat: number): KeyBinding[] {
  const [first, own] = [0, seat].map((owner) => keysOf(simulation).filter(({ player = 0 }) => player === owner));
  const taken = own.flatMap(({ keys }) => keys);
  const lent = first
    .filter(({ action }) => own.length === 0 || own.some((binding) => binding.action === action))
    .map((binding) => ({ ...binding, player: seat, keys: binding.keys.filter((key) => !taken.includes(key)) }));
  return [...lent.filter(({ keys }) => keys.length > 0), ...own];
}

/** A spectator has no seat, and no controls. */
export function createSeatControls(simulation: Simulation, seat: number | undefined): SeatControls {
  const keys = seat === undefined ? [] : keysFor(simulation, seat);
  const keyboard = createCanvasKeyboard(keys);
  if (seat === undefined) return { keys, keyboard, read: () => [] };
  const ownerIn = (bindings: readonly { readonly player?: number }[] = []): number =>
    bindings.some(({ player }) => player === seat) ? seat : 0;
  const [pointing, padded] = [ownerIn(simulation.game.pointer), ownerIn(simulation.game.gamepad)];
  const devices = [
    [createCanvasPointer(simulation, byId('screen'), { players: [pointing] }), pointing],
    [createCanvasGamepad(simulation, { players: [padded] }), padded],
    [keyboard, seat],
  ] as const;
  const controllers = devices.map(([device, player]) => ({ read: () => [device.read()[player] ?? []] }));
  return { keys, keyboard, read: () => readControllers(controllers)[0] };
}
