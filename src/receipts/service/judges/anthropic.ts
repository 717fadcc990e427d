import Anthropic from '../../../vendor/anthropic.js';
import { proxiedFetch } from '../../../common/http-client.js';
import { ANSWER_SCHEMA, RUBRIC } from '../../core/rubric.js';
import { type Ask, CUT_OFF, judgeFailed, MALFORMED, NO_KEY, OUT_OF_TOKENS, REFUSED } from './provider.js';

/** Given no address, the SDK would send the key and the exchange to whatever ANTHROPIC_BASE_URL names. */
const ANTHROPIC_URL = 'https://api.anthropic.com';

const FAILURES: Partial<Record<Anthropic.StopReason, string>> = {
  refusal: REFUSED,
  max_tokens: OUT_OF_TOKENS,
  schema_enforcement_failed: MALFORMED,
  model_context_window_exceeded: 'has no room for so long an exchange',
};

export const ask: Ask = async ({ model, url, apiKey = NO_KEY, maxTokens, timeoutMs }, evidence, signal) => {
  const { stop_reason: stop, content } = await new Anthropic({
    // The SDK adds /v1 itself.
    baseURL: url?.replace(/\/v1\/?$/, '') ?? ANTHROPIC_URL,
    apiKey,
    authToken: null,
    fetch: proxiedFetch,
    // Without a time-out of ours, the SDK refuses a large max_tokens.
    timeout: timeoutMs,
  }).messages.create(
    {
      model,
      max_tokens: maxTokens,
      system: RUBRIC,
      messages: [{ role: 'user', content: evidence }],
      output_config: { format: { type: 'json_schema', schema: ANSWER_SCHEMA } },
    },
    { signal },
  );
  // A refusal or a cut-off can come with valid JSON.
  if (stop !== 'end_turn') throw judgeFailed((stop && FAILURES[stop]) ?? CUT_OFF);
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('');
};
