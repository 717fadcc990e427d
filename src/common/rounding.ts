/** Rounds to 9 decimals. Do so before comparing with a threshold: 81.5 can be 81.49999999999999 in doubles. */
export function denoised(figure: number): number {
  return Math.round(figure * 1e9) / 1e9;
}

/** The nearest whole number, halves up. */
export function whole(figure: number): number {
  return Math.round(denoised(figure));
}

export function clamp(figure: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, figure));
}
