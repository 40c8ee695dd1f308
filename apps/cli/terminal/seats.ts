import { type KeyBinding, keysOf, type Simulation } from 'tickproof';

/** The bindings of the players that bots leave free. One person alone may also use the first player's keys. */
export function keysForPeople(simulation: Simulation, botCount: number): readonly KeyBinding[] {
  const all = keysOf(simulation);
  const free = all.filter(({ player = 0 }) => player >= botCount);
  if (botCount === 0 || simulation.players - botCount !== 1) return free;
  const first = all.filter(({ player = 0 }) => player === 0);
  if (free.length === 0) return first.map((binding) => ({ ...binding, player: botCount }));
  const taken = free.flatMap(({ keys, stop = [] }) => [...keys, ...stop]);
  const joined = (lent: readonly string[] = [], own: readonly string[] = []): string[] => [
    ...lent.filter((key) => !taken.includes(key)),
    ...own,
  ];
  return free.map((binding) => {
    const twin = first.find(({ action }) => action === binding.action);
    return { ...binding, keys: joined(twin?.keys, binding.keys), stop: joined(twin?.stop, binding.stop) };
  });
}
