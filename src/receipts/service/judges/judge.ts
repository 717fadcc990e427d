import { PublicError } from '../../../common/errors.js';
import { connectionFailure } from '../../../common/http-client.js';
import { whole } from '../../../common/rounding.js';
import { check } from '../../../common/validation.js';
import { PRINCIPLES } from '../../core/principles.js';
import { asEvidence, type Exchange } from '../../core/rubric.js';
import { type GivenScores, scoresInput } from '../../core/scores.js';
import { type Ask, judgeFailed, type JudgeSettings, MALFORMED } from './provider.js';

/** An SDK is loaded when it is first needed. */
const PROVIDERS: Record<JudgeSettings['provider'], () => Promise<{ ask: Ask }>> = {
  anthropic: () => import('./anthropic.js'),
  openai: () => import('./openai.js'),
};

const PRINCIPLE_FIELDS: string[] = Object.values(PRINCIPLES).map(({ field }) => field);

/** What a server calls its complaint, such as " (unsupported_parameter, max_tokens)". Only plain names pass. */
function namesIn(error: unknown): string {
  const { code, type, param } = error as Record<string, unknown>;
  const names = [code ?? type, param].filter(
    (name) => typeof name === 'string' && /^[a-z_.]{1,48}$/i.test(name),
  );
  return names.length > 0 ? ` (${names.join(', ')})` : '';
}

/** An SDK's own message is left out, since a server may quote the exchange or the key in it. */
function causeOf(error: unknown, signal: AbortSignal, { timeoutMs }: JudgeSettings): string {
  if (signal.aborted) return `did not answer within ${timeoutMs / 1000} s`;
  const { status } = error as { status?: number };
  if (status === 401 || status === 403) return `refused this service's key (status ${status})`;
  if (status) return `answered with status ${status}${namesIn(error)}`;
  if (error instanceof SyntaxError || error instanceof TypeError) return MALFORMED;
  const reason = connectionFailure(error);
  return `could not be reached${reason ? ` (${reason})` : ''}`;
}

/** The answer's schema cannot forbid a second decimal. A score that is out of range stays so. */
function roundPrinciple(field: string, value: unknown): unknown {
  const isScore = PRINCIPLE_FIELDS.includes(field) && typeof value === 'number' && value > 0 && value <= 10;
  // A zero in a critical principle fails the receipt, so rounding must not make one.
  return isScore ? Math.max(1, whole(value * 10)) / 10 : value;
}

/** It fails closed: anything but a whole answer with every score in range is an error. */
export async function judge(settings: JudgeSettings, exchange: Exchange): Promise<GivenScores> {
  const { ask } = await PROVIDERS[settings.provider]();
  const signal = AbortSignal.timeout(settings.timeoutMs);
  // An SDK that waits to try again, as long as Retry-After says, does not heed the signal.
  const deadline = new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
  try {
    const answer: unknown = JSON.parse(
      await Promise.race([ask(settings, asEvidence(exchange), signal), deadline]),
      roundPrinciple,
    );
    return check(scoresInput, answer, (errorAt, path) =>
      judgeFailed(`${MALFORMED} (${errorAt(['scores', ...path]).message})`),
    );
  } catch (error) {
    throw error instanceof PublicError ? error : judgeFailed(causeOf(error, signal, settings));
  }
}
