export { createPixiRenderer } from './renderer.js';
