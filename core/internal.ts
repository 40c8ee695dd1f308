// For the apps alone: messages, limits, and what a game declares.
export { configure } from './engine/configure.js';
export { formatValue, messageOf, quote, rootCauseOf, unknownName } from './errors.js';
export { formatSource, sourceOf } from './files/stack.js';
export { checkGameShape, systemName } from './game.js';
export { DEFAULT_RUN_TICKS, LIMITS } from './limits.js';
export { changedOptions, describeAllowed, type OptionSpec, type OptionValue, parseOption } from './options.js';
export { describeEndless, isStall, OUT_OF_MEMORY, TICK_SECONDS } from './play/stall.js';
