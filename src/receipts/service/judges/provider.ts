import { PublicError } from '../../../common/errors.js';

export const JUDGE_PROVIDERS = ['anthropic', 'openai'] as const;

export interface JudgeSettings {
  provider: (typeof JUDGE_PROVIDERS)[number];
  model: string;
  url?: string;
  apiKey?: string;
  /** For the whole judgement, the SDK's further tries included. */
  timeoutMs: number;
}

/** Sends the rubric and the evidence, and returns the text of an answer that the model has finished. */
export type Ask = (settings: JudgeSettings, evidence: string, signal: AbortSignal) => Promise<string>;

/** Room for the answer, and for a model that thinks first. */
export const MOST_TOKENS = 4_096;

/** The SDKs insist on a key, and a local server wants none. */
export const NO_KEY = 'none';

export function judgeFailed(cause: string): PublicError {
  return new PublicError('UNAVAILABLE', `The judge ${cause}, so no receipt was made.`);
}
