// The script of the static arcade in dist/arcade/.
import { games } from 'tickproof/games';
import { startArcade } from './main.js';

startArcade(async () => Object.values(games));
