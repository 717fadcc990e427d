export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'LIMIT_EXCEEDED'
  | 'UNAVAILABLE';

/** An error whose message is meant for the caller. Every other error is logged and masked. */
export class PublicError extends Error {
  override readonly name = 'PublicError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Served beside the code in a GraphQL error's `extensions`. */
    readonly details: Readonly<Record<string, string | number>> = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function badInput(field: string, problem: string): PublicError {
  return new PublicError('BAD_USER_INPUT', `${field} ${problem}.`, { field });
}

/** A fault in a file that is being read. */
export function badLine(line: number, cause: string): PublicError {
  return new PublicError('BAD_USER_INPUT', `Line ${line}: ${cause}`, { line });
}

export function notFound(what: string, id: string): PublicError {
  return new PublicError('NOT_FOUND', `There is no ${what} with the id ${JSON.stringify(id)}.`);
}
