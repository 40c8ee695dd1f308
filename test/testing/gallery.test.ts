import { checkGame } from 'tickproof/testing';
import { describe, expect, it } from 'vitest';
import { judge } from './gallery/exhibit.js';
import { nondeterminism } from './gallery/nondeterminism.js';
import { brokenRules } from './gallery/rules.js';

// `npm run gallery` tries ten seeds, and gives each twin the whole default budget.
describe.each([...brokenRules, ...nondeterminism].map((exhibit) => [exhibit.name, exhibit]))('%s', (_, exhibit) => {
  it('is caught with default settings and shrinks to within 10% of its shortest input', () => {
    expect(judge(exhibit, 1).shortfalls).toEqual([]);
  });

  it('has a correct twin that passes', () => {
    expect(checkGame(exhibit.make(false), { runs: 12, ticks: 1000 }).failure).toBeUndefined();
  });
});
