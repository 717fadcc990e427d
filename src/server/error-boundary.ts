import { unwrapResolverError } from '@apollo/server/errors';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import { PublicError } from '../common/errors.js';

const MASKED = {
  message: 'Something went wrong on the server.',
  extensions: { code: 'INTERNAL_SERVER_ERROR' },
};

/**
 * The one place that decides what a caller sees of an error. A `PublicError` is shown, and so is a fault that
 * GraphQL itself found in the request. Anything else is logged and masked.
 */
export function presentError(
  thrown: unknown,
  log: Logger,
  found?: GraphQLFormattedError,
): GraphQLFormattedError {
  const error = unwrapResolverError(thrown);
  const cause = error instanceof GraphQLError ? (error.originalError ?? error) : error;
  const place = { locations: found?.locations, path: found?.path };
  if (cause instanceof PublicError) {
    if (cause.cause) log.warn({ err: cause.cause }, cause.message);
    return { message: cause.message, ...place, extensions: { code: cause.code, ...cause.details } };
  }
  if (found && !found.path && found.extensions?.code !== MASKED.extensions.code) return found;
  log.error({ err: error, path: found?.path }, 'A request failed');
  return { ...MASKED, ...place };
}
