import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { PublicError } from '../common/errors.js';

const MASKED = {
  message: 'Something went wrong on the server.',
  extensions: { code: 'INTERNAL_SERVER_ERROR' },
};

function causeOf(error: unknown): unknown {
  let cause = error;
  while (cause instanceof GraphQLError && cause.originalError) cause = cause.originalError;
  return cause;
}

/** GraphQL's own complaint about a request. One about a result, such as a null where none may be, is our fault. */
function isAboutRequest(error: unknown): error is GraphQLError {
  return error instanceof GraphQLError && causeOf(error) instanceof GraphQLError && !error.path;
}

/** The fault that a caller is not shown and the log is, if there is one. */
export function hiddenFaultOf(error: unknown): unknown {
  const cause = causeOf(error);
  if (cause instanceof PublicError) return cause.cause;
  return isAboutRequest(error) ? undefined : cause;
}

/**
 * The one place that decides what a caller sees of an error. A `PublicError` is shown, and so is a fault that
 * GraphQL itself found in the request. Anything else is masked.
 */
export function presentError(error: unknown, found?: GraphQLFormattedError): GraphQLFormattedError {
  const cause = causeOf(error);
  const place = error instanceof GraphQLError ? { locations: error.locations, path: error.path } : {};
  if (cause instanceof PublicError)
    return { message: cause.message, ...place, extensions: { code: cause.code, ...cause.details } };
  const hasOwnCode =
    found?.extensions?.code !== undefined && found.extensions.code !== MASKED.extensions.code;
  if (hasOwnCode && !found.path) return found;
  if (isAboutRequest(error))
    return { message: error.message, ...place, extensions: { code: 'BAD_USER_INPUT' } };
  return { ...MASKED, ...place };
}
