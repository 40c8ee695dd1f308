/** The value, or the nearer bound if it lies outside them. If the bounds cross, `least` wins. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
