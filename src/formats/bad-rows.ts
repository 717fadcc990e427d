import { PublicError } from '../common/errors.js';

export const ROWS_NAMED = 20;

/** One error for several, with a line of text for each of the first few. */
export function allOf(first: PublicError, others: readonly PublicError[]): PublicError {
  if (others.length === 0) return first;
  const errors = [first, ...others].sort((a, b) => Number(a.details.line ?? 0) - Number(b.details.line ?? 0));
  const messages = errors.slice(0, ROWS_NAMED).map(({ message }) => message);
  if (errors.length > ROWS_NAMED) messages.push('There are more.');
  const { code, details } = errors[0] ?? first;
  return new PublicError(code, messages.join('\n'), details);
}

/** Gathers the faults of a file's rows, so that its author can mend them all before trying again. */
export class BadRows {
  private readonly errors: PublicError[] = [];

  /** Reads one row. A fault in it is kept, and gives undefined. */
  attempt<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof PublicError) || error.code !== 'BAD_USER_INPUT') throw error;
      // Finding a line may be slow, so a file that is wrong throughout is not read to its end.
      if (this.errors.push(error) > ROWS_NAMED) this.assertNone();
      return undefined;
    }
  }

  assertNone(): void {
    const [first, ...others] = this.errors;
    if (first) throw allOf(first, others);
  }
}
