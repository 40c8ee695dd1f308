import { applyPalette, GIFEncoder, quantize } from 'gifenc';

/** The index that lets the frame before show through. The colours take the rest. */
const CLEAR = 0;
const MOST_COLORS = 255;
/** The GIF format's code for leaving a frame in place under the next. */
const KEEP_FRAME = 1;

interface GifEncoder {
  /** Adds an opaque picture, four bytes a pixel. */
  add(rgba: Uint8ClampedArray, delayMs: number): void;
  finish(): Uint8Array;
}

/** Each frame holds only the pixels that changed, in colours chosen for those, which keeps the file small. */
export function createGifEncoder(width: number, height: number): GifEncoder {
  const gif = GIFEncoder();
  const shown = new Uint32Array(width * height);
  const places = new Uint32Array(width * height);
  return {
    add: (rgba, delay) => {
      const pixels = new Uint32Array(rgba.buffer, rgba.byteOffset, width * height);
      let count = 0;
      for (let place = 0; place < pixels.length; place++) if (pixels[place] !== shown[place]) places[count++] = place;
      shown.set(pixels);
      const changed = new Uint8Array(places.slice(0, count).map((place) => pixels[place]).buffer);
      const colors = count > 0 ? quantize(changed, MOST_COLORS) : [[0, 0, 0]];
      const indexes = new Uint8Array(pixels.length).fill(CLEAR);
      for (const [at, index] of applyPalette(changed, colors).entries()) indexes[places[at]] = index + 1;
      const palette = [[0, 0, 0], ...colors];
      gif.writeFrame(indexes, width, height, {
        palette,
        delay,
        transparent: true,
        transparentIndex: CLEAR,
        dispose: KEEP_FRAME,
      });
    },
    finish: () => {
      gif.finish();
      return gif.bytes();
    },
  };
}
