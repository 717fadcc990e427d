/** What is unknown is 50, so that a bare assertion is neutral. */
export const NEUTRAL = 50;

/** One side's share out of 100, as if each side had one more: neutral with nothing on either. */
export function share(inFavour: number, against: number): number {
  return (100 * (1 + inFavour)) / (2 + inFavour + against);
}
