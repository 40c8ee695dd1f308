import type { Sound } from 'tickproof';

const note = (hertz: number, seconds: number): Sound => ({ wave: 'square', hertz: [hertz], seconds, volume: 0.45 });

export const sounds = {
  landed: { wave: 'triangle', hertz: [190, 110], seconds: 0.06, volume: 0.6 },
  painted: { wave: 'sine', hertz: [520, 780], seconds: 0.09 },
  jumped: { wave: 'triangle', hertz: [200, 1200], seconds: 0.25 },
  boarded: { wave: 'sine', hertz: [300, 500, 400, 650, 550, 900], seconds: 0.6 },
  collected: [note(659, 0.06), note(880, 0.06), note(1319, 0.14)],
  used: { wave: 'square', hertz: [700, 280], seconds: 0.1, volume: 0.4 },
  frozen: { wave: 'sine', hertz: [2600, 1900, 2400, 1600], seconds: 0.25, volume: 0.6 },
  exploded: { wave: 'noise', hertz: [3000, 100], seconds: 0.4 },
  died: [note(392, 0.1), note(311, 0.1), note(247, 0.1), note(165, 0.3)],
} satisfies Record<string, Sound | Sound[]>;
