import type { Sound } from 'tickproof';

/** A wave at its full height is far louder than a recording, and several must fit at once. */
const TONE_LEVEL = 0.15;
/** Without a rise, a tone starts with a click. */
const ATTACK_SECONDS = 0.005;

let noise: AudioBuffer | undefined;

function noiseOf({ sampleRate }: BaseAudioContext): AudioBuffer {
  if (noise) return noise;
  noise = new AudioBuffer({ length: sampleRate, sampleRate });
  noise.copyToChannel(
    Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1),
    0,
  );
  return noise;
}

/** Plays a sound at a time of the output's context, and returns its length in seconds. */
export function playSound(
  sound: Sound,
  output: AudioNode,
  at: number,
  files: ReadonlyMap<string, AudioBuffer>,
): number {
  const { context } = output;
  const { volume = 1 } = sound;
  const level = new GainNode(context, { gain: volume });
  level.connect(output);
  if ('url' in sound) {
    const buffer = files.get(sound.url);
    if (!buffer) return 0;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(level);
    source.start(at);
    return buffer.duration;
  }

  const { wave, hertz, seconds } = sound;
  // Noise has no pitch of its own, so it gets that of a filter.
  const voice = wave === 'noise' ? new BiquadFilterNode(context) : new OscillatorNode(context, { type: wave });
  const source =
    voice instanceof OscillatorNode
      ? voice
      : new AudioBufferSourceNode(context, { buffer: noiseOf(context), loop: true });
  if (source !== voice) source.connect(voice);
  voice.connect(level);
  for (const [index, pitch] of hertz.entries()) {
    if (index === 0) voice.frequency.setValueAtTime(pitch, at);
    else voice.frequency.exponentialRampToValueAtTime(pitch, at + (seconds * index) / (hertz.length - 1));
  }
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(volume * TONE_LEVEL, at + Math.min(ATTACK_SECONDS, seconds / 2));
  level.gain.linearRampToValueAtTime(0, at + seconds);
  source.start(at);
  source.stop(at + seconds);
  return seconds;
}
