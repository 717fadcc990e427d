/** The time comes from one injected clock, so that tests can let years pass. */
export type Clock = () => Date;

export const systemClock: Clock = () => new Date();

export const DAY_MS = 24 * 60 * 60 * 1000;

/** The day in UTC, such as 2024-05-31. */
export function isoDay(at: Date): string {
  return at.toISOString().slice(0, 10);
}
