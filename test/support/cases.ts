import { readFileSync } from 'node:fs';

/** A small file that stands for a kind that people really keep. */
export const caseOf = (name) => readFileSync(new URL(`../fixtures/cases/${name}`, import.meta.url), 'utf8');

/** The error that the work throws. */
export function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error('It was not refused.');
}
