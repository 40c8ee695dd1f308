import type { Engine } from '../engine/engine.js';
import { headerOf } from '../files/envelope.js';
import type { Checkpoint, Replay } from '../files/replay.js';
import { captureSave, type Save } from '../files/save.js';
import { type Hold, HoldPool, takeTicks } from '../holds.js';
import type { Input } from '../input.js';

/** How many ticks lie between a replay's hashes. */
export const CHECKPOINT_TICKS = 60;

/** Writes down a run as it is played. */
export class Recorder {
  readonly firstTick: number;
  holds: Hold[] = [];
  private readonly header: Omit<Replay, 'inputs' | 'hashes'>;
  private readonly start: Save | undefined;
  private readonly checkpoints: Checkpoint[] = [];
  private readonly lastInput: Int32Array;
  private readonly pool = new HoldPool();
  /** The last hold, while it may still grow. */
  private open: { ticks: number; actions: Input } | undefined = undefined;

  constructor(private readonly engine: Engine) {
    engine.requireWhole('record');
    this.firstTick = engine.tick;
    this.header = headerOf(engine);
    this.start = engine.tick === 0 && engine.isFromSetup ? undefined : captureSave(engine);
    this.checkpoints.push({ tick: engine.tick, hash: engine.hash() });
    this.lastInput = engine.inputState.current.slice();
  }

  /** Steps the simulation. A tick in which a system or subscriber throws is recorded too, so its replay shows why. */
  step(input: Input): void {
    const { engine } = this;
    const before = engine.tick;
    try {
      engine.step(...input);
    } finally {
      if (engine.tick === before + 1) this.note();
    }
  }

  /** Forgets what was recorded after this tick. */
  truncate(tick: number): void {
    this.holds = takeTicks(this.holds, tick - this.firstTick);
    while (this.checkpoints[this.checkpoints.length - 1].tick > tick) this.checkpoints.pop();
    this.open = undefined;
  }

  /** How the recording would end if it ended at the simulation's present tick. */
  ending(): Checkpoint | string {
    const { engine } = this;
    return engine.failure?.message ?? { tick: engine.tick, hash: engine.hash() };
  }

  /** The recording, closed by its last hash or by the error that ended it. */
  replay(ending: Checkpoint | string = this.ending()): Replay {
    const isError = typeof ending === 'string';
    return {
      ...this.header,
      ...(this.start && { start: this.start }),
      inputs: this.holds.map((hold) => (Object.isFrozen(hold) ? hold : { ...hold })),
      hashes: isError ? [...this.checkpoints] : [...this.checkpoints.filter(({ tick }) => tick < ending.tick), ending],
      ...(isError && { error: ending }),
    };
  }

  private startHold(): void {
    const { holds, open, lastInput } = this;
    const { inputState } = this.engine;
    if (open) {
      let key = `${open.ticks}`;
      for (const word of lastInput) key += ` ${word}`;
      holds[holds.length - 1] = this.pool.holdFor(holds.length - 1, key, () => open);
    }
    lastInput.set(inputState.current);
    this.open = { ticks: 1, actions: trimInput(inputState.names()) };
    holds.push(this.open);
  }

  private note(): void {
    const { engine, lastInput, open } = this;
    const { current } = engine.inputState;
    let isSame = true;
    for (let i = 0; i < current.length; i++) isSame &&= lastInput[i] === current[i];
    if (open && isSame) open.ticks++;
    else this.startHold();
    if (engine.tick % CHECKPOINT_TICKS === 0 && engine.failure === undefined) {
      this.checkpoints.push({ tick: engine.tick, hash: engine.hash() });
    }
  }
}

/** Drops idle players from the end, as a script does, so that a replay equals itself read back from its file. */
export function trimInput(input: string[][]): Input {
  while (input.at(-1)?.length === 0) input.pop();
  return input;
}
