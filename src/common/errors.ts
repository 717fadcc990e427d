export const ERROR_CODES = [
  'BAD_USER_INPUT',
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'NOT_FOUND',
  'CONFLICT',
  'LIMIT_EXCEEDED',
  'UNAVAILABLE',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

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

/** An error in a file that is being read. */
export function badLine(line: number | undefined, cause: string): PublicError {
  return atLine(line, new PublicError('BAD_USER_INPUT', cause));
}

/** The same error, said of a line in a file. */
export function atLine(line: number | undefined, error: PublicError): PublicError {
  if (line === undefined) return error;
  return new PublicError(error.code, `Line ${line}: ${error.message}`, { ...error.details, line });
}

export function notFound(what: string, id: string, key = 'id'): PublicError {
  return new PublicError('NOT_FOUND', `There is no ${what} with the ${key} ${JSON.stringify(id)}.`);
}

export function idTaken(id: string): PublicError {
  return new PublicError(
    'CONFLICT',
    `The id ${JSON.stringify(id)} is taken by something with other content.`,
  );
}
