export { type Mirror, mirrorWorld } from './mirror.js';
