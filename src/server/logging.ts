import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type DestinationStream, type Logger, pino } from 'pino';
import { PublicError } from '../common/errors.js';

/** An error's message may quote what a user sent, unless we wrote it for a failure of our own. Its code and frames never do. */
function withoutUsersText(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack
    ?.slice(error.stack.indexOf(error.message) + error.message.length)
    .match(/(?<=^ {4}at ).*/gm);
  return {
    type: error.name,
    code: (error as { code?: unknown }).code,
    ...(error instanceof PublicError && error.code === 'UNAVAILABLE'
      ? { message: error.message }
      : { frames }),
  };
}

/** One JSON object a line. Only at the level `debug` are errors logged whole. */
export function createLog(level: string, destination: DestinationStream): Logger {
  return pino({ level, serializers: level === 'debug' ? {} : { err: withoutUsersText } }, destination);
}

type Level = 'debug' | 'info' | 'warn' | 'error';

/** A log for Apollo, whose messages can quote a query. */
export function logWithoutText(log: Logger): Record<Level, (message: unknown) => void> {
  const at = (level: Level) => (message: unknown) =>
    log[level](
      log.isLevelEnabled('debug') ? message : 'Apollo has reported something. The level debug shows what.',
    );
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}

/** The id that a gateway has given the request, if it is a plain one, or else a new one. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w-]{1,64}$/.test(given) ? given : randomUUID();
}
