import type { Sound } from 'tickproof';

export const sounds = {
  fired: { wave: 'triangle', hertz: [880, 260], seconds: 0.11, volume: 0.7 },
  killed: { wave: 'noise', hertz: [2400, 120], seconds: 0.35 },
  defused: { wave: 'noise', hertz: [5000, 900], seconds: 0.12, volume: 0.7 },
  collected: [
    { wave: 'sine', hertz: [400, 700], seconds: 0.07 },
    { wave: 'sine', hertz: [550, 950], seconds: 0.07 },
    { wave: 'sine', hertz: [750, 1400], seconds: 0.12 },
  ],
  lifeLost: { wave: 'sawtooth', hertz: [320, 200, 240, 55], seconds: 0.6, volume: 0.7 },
} satisfies Record<string, Sound | Sound[]>;
