import { PublicError } from '../../../common/errors.js';

export const JUDGE_PROVIDERS = ['anthropic', 'openai'] as const;

export interface JudgeSettings {
  provider: (typeof JUDGE_PROVIDERS)[number];
  model: string;
  url?: string;
  apiKey?: string;
  /** For the whole judgement, the SDK's further tries included. */
  timeoutMs: number;
  /** For the answer, and for the thinking that comes before it. */
  maxTokens: number;
}

/** Sends the rubric and the evidence, and returns the text of an answer that the model has finished. */
export type Ask = (settings: JudgeSettings, evidence: string, signal: AbortSignal) => Promise<string>;

/** The SDKs insist on a key, and a local server wants none. */
export const NO_KEY = 'none';

export const REFUSED = 'refused to answer';
export const MALFORMED = 'gave a malformed answer';
export const OUT_OF_TOKENS = 'was cut off at the length that REASONGRAPH_JUDGE_MAX_TOKENS allows';
export const CUT_OFF = 'was cut off';

/** Only an error's cause is logged, and with its message only if it is a `PublicError`. */
export function judgeFailed(reason: string): PublicError {
  const cause = new PublicError('UNAVAILABLE', `The judge ${reason}.`);
  return new PublicError('UNAVAILABLE', `The judge ${reason}, so no receipt was made.`, {}, { cause });
}
