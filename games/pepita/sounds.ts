import type { Sound } from 'tickproof';

export const sounds = {
  flew: { wave: 'noise', hertz: [900, 2600, 700], seconds: 0.11, volume: 0.9 },
  dropped: { wave: 'sine', hertz: [330, 220], seconds: 0.12, volume: 0.6 },
  ate: [
    { wave: 'sine', hertz: [1800, 2700], seconds: 0.06 },
    { wave: 'sine', hertz: [2100, 3200, 2600], seconds: 0.11 },
  ],
} satisfies Record<string, Sound | Sound[]>;
