import type { Entity, World } from '../world.js';
import type { Having } from './having.js';

/** A limit on the rate of fire: `reloadTicks` between shots, of which `cooldownTicks` are still to wait. */
export const Shooter = { reloadTicks: 'i32', cooldownTicks: 'i32' } as const;

type Armed = World<Having<{ Shooter: typeof Shooter }>>;

/** The system that counts each `Shooter`'s cooldown down to 0. */
export function reload({ Shooter, query }: Armed): void {
  const entities = query(Shooter);
  const { cooldownTicks } = Shooter;
  for (let i = 0; i < entities.length; i++) if (cooldownTicks[entities[i]] > 0) cooldownTicks[entities[i]] -= 1;
}

/** If the shooter is ready, starts its cooldown and returns true. The caller spawns the shot. */
export function tryToShoot({ Shooter }: Pick<Armed, 'Shooter'>, shooter: Entity): boolean {
  if (Shooter.cooldownTicks[shooter] > 0) return false;
  Shooter.cooldownTicks[shooter] = Shooter.reloadTicks[shooter];
  return true;
}
