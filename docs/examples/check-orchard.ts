import { checkGame, formatReport } from 'tickproof/testing';
import orchard from './orchard.js';

const report = checkGame(orchard, {
  steps: {
    'left and right cancel out': (before, { input, Position, Basket, single }) =>
      !(input.held('left') && input.held('right')) || Position.x[single(Basket)] === before.Position.x[single(Basket)],
  },
});
console.log(formatReport(report));
