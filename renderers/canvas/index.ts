export { canvasClock } from './clock.js';
export { type CanvasGamepad, createCanvasGamepad } from './gamepad.js';
export { type CanvasKeyboard, createCanvasKeyboard } from './keyboard.js';
export { type CanvasPointer, createCanvasPointer } from './pointer.js';
export { createCanvasRenderer } from './renderer.js';
export { createSoundRenderer, type SoundRenderer } from './sound.js';
