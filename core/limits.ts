/** The bounds past which a game or a file is refused. */
export const LIMITS = Object.freeze({
  /** Entities alive at once. */
  capacity: 1_048_576,
  /** Actions in a schema: each is one bit of a word. */
  actions: 32,
  axes: 16,
  /** How far from 0 an axis may reach. */
  axisValue: 1_000_000_000,
  players: 16,
  /** Characters in a text field. */
  textLength: 1_000_000,
  listLength: 1_048_576,
  /** Cells in one grid, and along either side: 4,096 × 4,096, or any other shape. */
  gridCells: 16_777_216,
  /** Ticks in one script, replay or run: 46 hours at 60 a second. */
  ticks: 10_000_000,
  /** Characters in a save, replay or script. */
  fileLength: 268_435_456,
  /** Characters in a text option, such as a map. */
  optionLength: 1_000_000,
  seedLength: 256,
});

/** Where a run with no stated length stops if the game has not ended: 28 minutes at 60 ticks a second. */
export const DEFAULT_RUN_TICKS = 100_000;
