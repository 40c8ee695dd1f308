import type { Engine, Registers } from '../../engine/engine.js';
import type { CapturedGrid } from '../../storage/cell-grid.js';
import type { StoreCopy } from '../../storage/store.js';

/** A world that waits to be expanded. */
export interface PackedWorld {
  /** The arena's slots, then an index and a value for each word that differs from the first world of that size. */
  words: Int32Array;
  length: number;
  /** Its lists, grids and texts. Those that did not change are shared with the world before. */
  boxed: unknown[][];
  /** About how much of `boxed` it does not share with the first world. */
  boxedBytes: number;
}

/** The copy that worlds of one size are unpacked into, and the words that they differ from. */
interface Template {
  readonly copy: StoreCopy;
  readonly words: Int32Array;
  readonly base: Int32Array;
}

/** The places of the registers, which the held input and the numbers of `state` follow. */
const [TICK, HIGHEST_ID, RANDOM, HELD] = [0, 1, 2, 6];

const emptyCopy = (): StoreCopy => ({ slots: 0, pieces: [], highestId: 0, boxed: [] });
/** The pieces of a copy lie in one buffer. */
const wordsOf = ({ pieces }: StoreCopy): Int32Array => new Int32Array(pieces[0].buffer);

/** Keeps worlds in tens of bytes each. A snapshot is a dozen objects, and a search may have millions waiting. */
export class WorldPacker {
  private readonly packed: PackedWorld = { words: new Int32Array(0), length: 0, boxed: [], boxedBytes: 0 };
  private readonly captured = emptyCopy();
  private capturedWords: Int32Array = new Int32Array(0);
  private readonly templates = new Map<number, Template>();
  private readonly header: Int32Array;
  private baseHeader: Int32Array | undefined = undefined;
  private baseBoxed: unknown[][] | undefined = undefined;
  private readonly doubles: Float64Array;
  private readonly numbers: unknown[] = [];
  /** The world that was last unpacked. */
  private copy = emptyCopy();
  private readonly unpackedNumbers: number[] = [];
  private readonly registers: Registers & { held: Int32Array };

  constructor(private readonly engine: Engine) {
    const held = engine.inputState.current.slice();
    const firstDouble = Math.ceil((HELD + held.length) / 2);
    this.header = new Int32Array(2 * (firstDouble + engine.state.numberNames.length));
    this.doubles = new Float64Array(this.header.buffer, 8 * firstDouble);
    this.registers = { seed: 1, tick: 0, outcome: undefined, isFromSetup: true, random: 1, held };
  }

  /** The engine's world, which has no outcome, in an object that the next call reuses. */
  pack(): PackedWorld {
    const { packed, captured, header } = this;
    const { slots } = captured;
    this.engine.store.capture(captured);
    if (captured.slots !== slots) this.capturedWords = wordsOf(captured);
    this.fillHeader();
    this.baseHeader ??= header.slice();
    const { baseHeader, capturedWords } = this;
    const { base } = this.templates.get(captured.slots) ?? this.addTemplate();
    const most = 1 + 2 * (header.length + base.length);
    if (packed.words.length < most) packed.words = new Int32Array(most);
    const { words } = packed;
    let length = 0;
    words[length++] = captured.slots;
    for (let i = 0; i < header.length; i++) {
      if (header[i] === baseHeader[i]) continue;
      words[length++] = ~i;
      words[length++] = header[i];
    }
    for (let i = 0; i < base.length; i++) {
      if (capturedWords[i] === base[i]) continue;
      words[length++] = i;
      words[length++] = capturedWords[i];
    }
    packed.length = length;
    this.packBoxed();
    return packed;
  }

  /** Makes a world the one that `restore` gives. */
  unpack({ words, length, boxed }: PackedWorld): void {
    const { header, doubles, registers, unpackedNumbers } = this;
    const template = this.templates.get(words[0]) as Template;
    header.set(this.baseHeader as Int32Array);
    template.words.set(template.base);
    for (let i = 1; i < length; i += 2) {
      if (words[i] < 0) header[~words[i]] = words[i + 1];
      else template.words[words[i]] = words[i + 1];
    }
    this.copy = template.copy;
    this.copy.highestId = header[HIGHEST_ID];
    this.copy.boxed = boxed;
    registers.seed = this.engine.seed;
    registers.tick = header[TICK];
    registers.random = { a: header[RANDOM], b: header[RANDOM + 1], c: header[RANDOM + 2], d: header[RANDOM + 3] };
    for (let i = 0; i < registers.held.length; i++) registers.held[i] = header[HELD + i];
    for (let i = 0; i < doubles.length; i++) unpackedNumbers[i] = doubles[i];
  }

  restore(into: Engine): void {
    into.store.restore(this.copy);
    into.state.restoreNumbers(this.unpackedNumbers);
    into.assume(this.registers);
  }

  private fillHeader(): void {
    const { engine, header, doubles, numbers } = this;
    const { a, b, c, d } = engine.stream.words();
    const { current } = engine.inputState;
    header[TICK] = engine.tick;
    header[HIGHEST_ID] = this.captured.highestId;
    header[RANDOM] = a;
    header[RANDOM + 1] = b;
    header[RANDOM + 2] = c;
    header[RANDOM + 3] = d;
    for (let i = 0; i < current.length; i++) header[HELD + i] = current[i];
    engine.state.captureNumbers(numbers);
    for (let i = 0; i < doubles.length; i++) doubles[i] = numbers[i] as number;
  }

  private addTemplate(): Template {
    const copy = emptyCopy();
    this.engine.store.capture(copy);
    const template = { copy, words: wordsOf(copy), base: wordsOf(copy).slice() };
    this.templates.set(copy.slots, template);
    return template;
  }

  private packBoxed(): void {
    const { packed } = this;
    const now = this.captured.boxed;
    const before = this.copy.boxed;
    packed.boxed = before;
    for (let column = 0; column < now.length; column++) {
      if (isSame(now[column], before[column])) continue;
      if (packed.boxed === before) packed.boxed = before.slice();
      packed.boxed[column] = now[column];
      // It is kept, so the next capture must not write over it.
      now[column] = [];
    }
    this.baseBoxed ??= packed.boxed;
    packed.boxedBytes = 0;
    if (packed.boxed === this.baseBoxed) return;
    packed.boxedBytes = OBJECT_BYTES + 8 * now.length;
    for (let column = 0; column < now.length; column++) {
      if (packed.boxed[column] !== this.baseBoxed[column]) packed.boxedBytes += sizeOf(packed.boxed[column]);
    }
  }
}

/** For an array with room to grow, and for a grid with its stamp and buffer. */
const [OBJECT_BYTES, GRID_BYTES] = [192, 512];

function isSame(one: unknown, other: unknown): boolean {
  if (typeof one !== 'object' || typeof other !== 'object') return Object.is(one, other);
  if (!Array.isArray(one)) return (one as CapturedGrid).stamp === (other as CapturedGrid).stamp;
  if (one.length !== (other as unknown[]).length) return false;
  for (let i = 0; i < one.length; i++) if (!isSame(one[i], (other as unknown[])[i])) return false;
  return true;
}

function sizeOf(value: unknown): number {
  if (typeof value !== 'object') return typeof value === 'string' ? 2 * value.length : 0;
  if (Array.isArray(value)) return value.reduce((total: number, item) => total + 8 + sizeOf(item), OBJECT_BYTES);
  const { cells } = value as CapturedGrid;
  return GRID_BYTES + (ArrayBuffer.isView(cells) ? cells.byteLength : 8 * cells.length);
}
