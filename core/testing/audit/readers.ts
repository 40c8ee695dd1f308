import type { Engine } from '../../engine/engine.js';
import { placeOf, saveDifferences } from '../../files/differences.js';
import { captureSave } from '../../files/save.js';
import { type Input, isSameInput } from '../../input.js';
import type { Snapshot } from '../../simulation.js';
import { DETERMINISM, Fault } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { PreviousWorld } from '../harness/property-runner.js';
import type { Property, Settings } from '../harness/settings.js';

interface Reader {
  readonly name: string;
  look(): void;
}

/** All that reads a world and must not change it: the view, `explore`, `moves`, the bots and the properties. */
export class Readers {
  private readonly readers: Reader[] = [];
  private readonly previous: PreviousWorld | undefined;
  private hasPrevious = false;
  private snapshot: Snapshot | undefined = undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    { game, bots, properties }: Settings,
    private readonly engine: Engine,
  ) {
    const { readers } = this;
    const { world } = engine;
    if (game.view) readers.push({ name: 'view', look: () => instrumented.view(engine) });
    if (game.explore) readers.push({ name: 'explore', look: () => instrumented.explore(engine) });
    for (let player = 0; player < engine.players; player++) {
      if (game.moves) readers.push(this.inputReader('moves', () => instrumented.moves(engine, player)));
      for (const bot of bots) {
        const ask = instrumented.seat(engine, bot, player);
        readers.push(this.inputReader(bot.name, () => [ask()]));
      }
    }
    for (const property of [...properties.always, ...properties.sometimes]) {
      readers.push(this.propertyReader(property, () => property.test(world, world)));
    }
    const previous = properties.steps.length > 0 ? new PreviousWorld(instrumented, engine.options) : undefined;
    for (const property of properties.steps) {
      readers.push(
        this.propertyReader(
          property,
          () => previous && this.hasPrevious && property.test(previous.engine.world, world),
        ),
      );
    }
    this.previous = previous;
  }

  beforeTick(): void {
    this.previous?.copy(this.engine);
    this.hasPrevious = true;
  }

  /** Lets each one look, and throws a `Fault` for the first that throws or writes. */
  look(afterEach: (name: string) => void): void {
    const { instrumented, engine, readers } = this;
    this.snapshot = instrumented.snapshot(engine, this.snapshot);
    const hash = instrumented.hash(engine);
    for (const { name, look } of readers) {
      look();
      afterEach(name);
      if (instrumented.hash(engine) === hash) continue;
      const written = captureSave(engine);
      engine.restore(this.snapshot);
      const [change] = saveDifferences(captureSave(engine), written);
      this.fail(name, `changed ${placeOf(change)} from ${change.first} to ${change.second}; only systems may write`);
    }
  }

  private inputReader(name: string, ask: () => Input): Reader {
    const { engine } = this;
    const look = (): void => {
      if (engine.outcome !== undefined) return;
      const hash = engine.hash();
      const answer = ask().map((move) => [...move]);
      if (engine.hash() !== hash || isSameInput(answer, ask())) return;
      this.fail(
        name,
        `gave two different answers for one world; ${name === 'moves' ? 'it' : 'a bot'} must keep no memory`,
      );
    };
    return { name, look };
  }

  private propertyReader({ label }: Property, test: () => unknown): Reader {
    const look = (): void => {
      try {
        this.instrumented.guard.enter(label);
        test();
      } catch {
        // The runner reports a property that throws. Here only its writes matter.
      }
      this.instrumented.release(this.engine.tick, true);
    };
    return { name: label, look };
  }

  private fail(system: string, deed: string): never {
    throw new Fault(DETERMINISM, `${system} ${deed}`, this.engine.tick, { system, rerun: 'watched' });
  }
}
