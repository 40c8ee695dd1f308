/** The part of gifenc that is used. It ships no types. */
declare module 'gifenc' {
  type Palette = number[][];

  export function quantize(rgba: Uint8Array, mostColors: number): Palette;
  export function applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(
      indexes: Uint8Array,
      width: number,
      height: number,
      settings: { palette: Palette; delay: number; transparent: boolean; transparentIndex: number; dispose: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}
