import { placeOf, saveDifferences } from '../differences.js';
import type { Engine } from '../engine.js';
import { quote } from '../errors.js';
import { captureSave } from '../files/save.js';
import type { Snapshot } from '../simulation.js';
import { DETERMINISM, Fault } from './fault.js';
import { isSameInput } from './hands.js';
import type { Claim, Plan } from './plan.js';
import type { NamedBot, Probe } from './probe.js';
import { Past } from './referee.js';
import { copyWork, hashWork } from './work.js';

interface Onlooker {
  readonly name: string;
  look(): void;
}

/** All that reads a world and must not change it: the view, `explore`, the bots and the properties. */
export class Onlookers {
  private readonly onlookers: Onlooker[] = [];
  private readonly past: Past | undefined;
  private hasPast = false;
  private snapshot: Snapshot | undefined = undefined;

  constructor(
    private readonly probe: Probe,
    { game, bots, claims }: Plan,
    private readonly engine: Engine,
  ) {
    const { onlookers } = this;
    const { world } = engine;
    if (game.view) onlookers.push({ name: 'view', look: () => probe.view(engine) });
    if (game.explore) onlookers.push({ name: 'explore', look: () => probe.explore(engine) });
    for (const bot of bots) {
      for (let player = 0; player < engine.players; player++) onlookers.push(this.botOnlooker(bot, player));
    }
    for (const claim of [...claims.always, ...claims.sometimes]) {
      onlookers.push(claimOnlooker(claim, () => claim.test(world, world)));
    }
    const past = claims.steps.length > 0 ? new Past(probe, engine.options) : undefined;
    for (const claim of claims.steps) {
      onlookers.push(claimOnlooker(claim, () => past && this.hasPast && claim.test(past.engine.world, world)));
    }
    this.past = past;
  }

  beforeTick(): void {
    this.past?.copy(this.engine);
    this.hasPast = true;
  }

  /** Lets each one look, and throws a `Fault` for the first that throws or writes. */
  look(afterEach: (name: string) => void): void {
    const { engine, onlookers } = this;
    this.probe.work += copyWork(engine) + (onlookers.length + 1) * hashWork(engine);
    this.snapshot = engine.snapshot(this.snapshot);
    const hash = engine.hash();
    for (const { name, look } of onlookers) {
      look();
      afterEach(name);
      if (engine.hash() === hash) continue;
      const written = captureSave(engine);
      engine.restore(this.snapshot);
      const [change] = saveDifferences(captureSave(engine), written);
      this.fail(name, `changed ${placeOf(change)} from ${change.first} to ${change.second}; only systems may write`);
    }
  }

  private botOnlooker(bot: NamedBot, player: number): Onlooker {
    const { engine } = this;
    const ask = this.probe.seat(engine, bot, player);
    const look = (): void => {
      if (engine.outcome !== undefined) return;
      const hash = engine.hash();
      const answer = [...ask()];
      if (engine.hash() !== hash || isSameInput([answer], [ask()])) return;
      this.fail(bot.name, 'gave two different answers for one world; a bot must keep no memory');
    };
    return { name: bot.name, look };
  }

  private fail(system: string, deed: string): never {
    throw new Fault(DETERMINISM, `${system} ${deed}`, this.engine.tick, { system, trial: 'watched' });
  }
}

function claimOnlooker({ name }: Claim, test: () => unknown): Onlooker {
  const look = (): void => {
    try {
      test();
    } catch {
      // The referee reports a property that throws. Here only its writes matter.
    }
  };
  return { name: `property ${quote(name)}`, look };
}
