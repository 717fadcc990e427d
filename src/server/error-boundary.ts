import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import { PublicError } from '../common/errors.js';
import type { Metrics } from './metrics.js';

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

/** The error that a caller is not shown and the log is, if there is one. */
function hiddenErrorOf(error: unknown): unknown {
  const cause = causeOf(error);
  if (cause instanceof PublicError) return cause.cause;
  return isAboutRequest(error) ? undefined : cause;
}

function format(error: unknown, found?: GraphQLFormattedError): GraphQLFormattedError {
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

/** An error that has passed the boundary, and holds only what its caller may see. */
class PresentedError extends GraphQLError {
  constructor(private readonly formatted: GraphQLFormattedError) {
    super(formatted.message, { path: formatted.path, extensions: { ...formatted.extensions } });
  }

  override toJSON(): GraphQLFormattedError {
    return this.formatted;
  }
}

/**
 * The one place that decides what a caller sees of an error. A `PublicError` is shown, and so is a mistake that
 * GraphQL itself found in the request. Anything else is masked, and logged.
 */
export class ErrorBoundary {
  constructor(
    private readonly log: Logger,
    private readonly metrics: Metrics,
  ) {}

  /** Of the errors that are hidden from the caller, the first is logged. */
  presentAll(errors: readonly unknown[], requestId: string | undefined): GraphQLError[] {
    const err = errors.map(hiddenErrorOf).find((hidden) => hidden !== undefined);
    if (err) this.log.error({ requestId, err }, 'A request failed');
    return errors.map((error) => this.present(error));
  }

  /** `found` is how Apollo would show an error that it has found itself. An error is counted once. */
  present(error: unknown, found?: GraphQLFormattedError): GraphQLError {
    if (error instanceof PresentedError) return error;
    const formatted = format(error, found);
    this.metrics.errors.inc({ code: String(formatted.extensions?.code) });
    return new PresentedError(formatted);
  }
}
