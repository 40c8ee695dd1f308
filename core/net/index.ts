export { joinMatch, type Link, type Match } from './match.js';
