// The built-in versions of these differ between JavaScript engines. These use only operations that IEEE 754 fixes.
import stdlibAtan2 from '@stdlib/math-base-special-atan2';
import stdlibCos from '@stdlib/math-base-special-cos';
import stdlibExp from '@stdlib/math-base-special-exp';
import stdlibLn from '@stdlib/math-base-special-ln';
import stdlibPow from '@stdlib/math-base-special-pow';
import stdlibSin from '@stdlib/math-base-special-sin';

/** The sine of an angle in radians. */
export const sin: (radians: number) => number = stdlibSin;

/** The cosine of an angle in radians. */
export const cos: (radians: number) => number = stdlibCos;

/** The angle in radians from the positive x axis to the point (x, y). */
export const atan2: (y: number, x: number) => number = stdlibAtan2;

/** e to the power x. */
export const exp: (x: number) => number = stdlibExp;

/** The natural logarithm. */
export const log: (x: number) => number = stdlibLn;

/** The base to the power of the exponent. */
export function pow(base: number, exponent: number): number {
  // The two cases in which JavaScript's own differs from stdlib's.
  if (exponent === 0) return 1;
  if (base === 1 && !Number.isFinite(exponent)) return Number.NaN;
  return stdlibPow(base, exponent);
}

/** 2 to the power 600: scaling by it is exact, and brings any square within range. */
const SCALE = 4.149515568880993e180;

/** The length of the vector (x, y), without overflow or underflow on the way. */
export function hypot(x: number, y: number): number {
  if (Math.abs(x) === Number.POSITIVE_INFINITY || Math.abs(y) === Number.POSITIVE_INFINITY)
    return Number.POSITIVE_INFINITY;
  const larger = Math.max(Math.abs(x), Math.abs(y));
  const scale = larger > 1e150 ? 1 / SCALE : larger < 1e-150 ? SCALE : 1;
  const scaledX = x * scale;
  const scaledY = y * scale;
  return Math.sqrt(scaledX * scaledX + scaledY * scaledY) / scale;
}
