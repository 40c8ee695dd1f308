export { canvasClock } from './clock.js';
export { type CanvasKeyboard, createCanvasKeyboard } from './keyboard.js';
export { createCanvasRenderer } from './renderer.js';
