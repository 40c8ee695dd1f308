// For the apps alone: messages, limits, and what a game declares.
export { configure } from './engine/configure.js';
export { formatValue, messageOf, quote, unknownName } from './errors.js';
export { checkGameShape, systemName } from './game.js';
export { DEFAULT_RUN_TICKS, LIMITS } from './limits.js';
export { changedOptions, describeAllowed, type OptionSpec, type OptionValue, parseOption } from './options.js';
