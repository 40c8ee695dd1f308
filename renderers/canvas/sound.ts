import type { ReadonlyWorld, Sound, WorldRenderer } from 'tickproof';
import { playSound } from './synthesis.js';

/** Plays the sounds of a game's events. */
export interface SoundRenderer extends WorldRenderer<Pick<ReadonlyWorld, 'events'>> {
  muted: boolean;
}

/** At a high speed, one event's sounds would pile up into a roar. */
const LEAST_GAP_SECONDS = 0.015;

/** One for the page, since a browser allows few, and each must be unlocked by a gesture. */
let shared: AudioContext | undefined;

async function load(url: string): Promise<AudioBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  // This kind of context needs no gesture.
  return new OfflineAudioContext(1, 1, 48_000).decodeAudioData(await response.arrayBuffer());
}

/** Makes a renderer of a game's `sounds`. Browsers keep a page silent until its first key or click. */
export function createSoundRenderer(
  sounds: Readonly<Record<string, Sound | readonly Sound[] | undefined>> = {},
): SoundRenderer {
  const cues = Object.entries(sounds).map(([event, given = []]) => ({
    event,
    list: [given].flat(),
    lastAt: -Infinity,
  }));
  const files = new Map<string, AudioBuffer>();
  for (const url of new Set(cues.flatMap(({ list }) => list.flatMap((sound) => ('url' in sound ? sound.url : []))))) {
    load(url).then(
      (buffer) => files.set(url, buffer),
      (error) => console.warn(`tickproof cannot load the sound ${url.slice(0, 200)}: ${error}`),
    );
  }
  let output: GainNode | undefined;
  let isMuted = false;

  const unlock = (): void => {
    if (isMuted || cues.length === 0 || navigator.userActivation?.hasBeenActive === false) return;
    shared ??= new AudioContext();
    if (shared.state !== 'running') shared.resume().catch(() => {});
  };
  const silence = (): void => {
    output?.disconnect();
    output = undefined;
  };
  const listening = new AbortController();
  for (const gesture of ['keydown', 'pointerdown', 'pointerup'])
    window.addEventListener(gesture, unlock, { signal: listening.signal, capture: true });

  return {
    get muted() {
      return isMuted;
    },
    set muted(value) {
      isMuted = value;
      if (value) silence();
      else unlock();
    },
    onTick: ({ events }) => {
      for (const cue of cues) {
        if (isMuted || !events[cue.event]?.length) continue;
        if (!shared) unlock();
        // While the context is held back its clock stands still, so each event has at most one sound waiting.
        if (!shared || shared.currentTime - cue.lastAt < LEAST_GAP_SECONDS) continue;
        output ??= new GainNode(shared);
        output.connect(shared.destination);
        let at = shared.currentTime;
        cue.lastAt = at;
        for (const sound of cue.list) at += playSound(sound, output, at, files);
      }
    },
    close: () => {
      listening.abort();
      silence();
    },
  };
}
