import { checkGame } from 'tickproof/testing';
import { expect, it } from 'vitest';
import { judge } from './gallery/exhibit.js';
import { falsePasses } from './gallery/false-passes.js';
import { nondeterminism } from './gallery/nondeterminism.js';
import { brokenRules } from './gallery/rules.js';

// `npm run gallery` tries ten seeds, and gives each twin the whole default budget.
it.each([...brokenRules, ...nondeterminism, ...falsePasses].map((exhibit) => [exhibit.name, exhibit]))(
  '%s is caught and shrunk with default settings, and its correct twin passes a search at least as long',
  (_, exhibit) => {
    const { shortfalls, runs } = judge(exhibit, 1);
    expect(shortfalls).toEqual([]);
    // Unlike `runs`, `until` ends the search and changes nothing else.
    let played = 0;
    const settings = { onProgress: (progress) => (played = progress.runs), until: () => played > runs };
    const twin = checkGame(exhibit.make(false), settings);
    expect([twin.failure, twin.runs >= runs]).toEqual([undefined, true]);
  },
);
