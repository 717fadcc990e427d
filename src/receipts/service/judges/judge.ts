import { PublicError } from '../../../common/errors.js';
import { check } from '../../../common/validation.js';
import { asEvidence, type Exchange } from '../../core/rubric.js';
import { type GivenScores, scoresInput } from '../../core/scores.js';
import { type Ask, judgeFailed, type JudgeSettings } from './provider.js';

/** An SDK is loaded when it is first needed. */
const PROVIDERS: Record<JudgeSettings['provider'], () => Promise<{ ask: Ask }>> = {
  anthropic: () => import('./anthropic.js'),
  openai: () => import('./openai.js'),
};

const MALFORMED = 'gave a malformed answer';

/** An SDK's own message is left out, since a server may quote the exchange or the key in it. */
function causeOf(error: unknown, signal: AbortSignal, { timeoutMs }: JudgeSettings): string {
  if (signal.aborted) return `did not answer within ${timeoutMs / 1000} s`;
  const { status } = error as { status?: number };
  if (status === 401 || status === 403) return `refused this service's key (status ${status})`;
  if (status) return `answered with status ${status}`;
  return error instanceof SyntaxError || error instanceof TypeError ? MALFORMED : 'could not be reached';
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
    );
    return check(scoresInput, answer, (errorAt, path) =>
      judgeFailed(`${MALFORMED} (${errorAt(['scores', ...path]).message})`),
    );
  } catch (error) {
    throw error instanceof PublicError ? error : judgeFailed(causeOf(error, signal, settings));
  }
}
