// For the apps alone: opening and comparing saves and replays.
export { type Difference, placeOf, saveDifferences, worldDifferences } from './differences.js';
export { type Header, versionWarning } from './envelope.js';
export { openSave } from './load-save.js';
export { parseFile } from './open-file.js';
export { captureSave, type Save } from './save.js';
export { isInPackage } from './stack.js';
export { positionOf } from './text.js';
