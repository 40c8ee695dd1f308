export { exactCombinations } from './exact.js';
export { falsePasses } from './false-passes.js';
export { nondeterminism } from './nondeterminism.js';
export { brokenRules } from './rules.js';
