import { createHash } from 'node:crypto';
import { idTaken } from './errors.js';

/** A short fingerprint of a value. Objects must list their keys in the same order to match. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}

/** Whether this input has been stored before. Another input under the same id is a conflict. */
export function isRepeat(
  id: string,
  stored: { inputDigest?: string } | undefined,
  inputDigest: string,
): boolean {
  if (stored && stored.inputDigest !== inputDigest) throw idTaken(id);
  return stored !== undefined;
}
