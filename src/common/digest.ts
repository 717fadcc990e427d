import { createHash } from 'node:crypto';

/** A short fingerprint of a value. Objects must list their keys in the same order to match. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}
