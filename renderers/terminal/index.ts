export { terminalClock } from './clock.js';
export { frameToText } from './frame.js';
export { createTerminalKeyboard, type TerminalKeyboard } from './keyboard.js';
export { createTerminalRenderer, type TerminalRenderer } from './renderer.js';
