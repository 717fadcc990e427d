import Anthropic from '@anthropic-ai/sdk';
import { ANSWER_SCHEMA, RUBRIC } from '../../core/rubric.js';
import { type Ask, judgeFailed, MOST_TOKENS, NO_KEY } from './provider.js';

export const ask: Ask = async ({ model, url, apiKey = NO_KEY }, evidence, signal) => {
  const { stop_reason: stop, content } = await new Anthropic({
    baseURL: url,
    apiKey,
    authToken: null,
  }).messages.create(
    {
      model,
      max_tokens: MOST_TOKENS,
      system: RUBRIC,
      messages: [{ role: 'user', content: evidence }],
      output_config: { format: { type: 'json_schema', schema: ANSWER_SCHEMA } },
    },
    { signal },
  );
  // A refusal or a cut-off can come with valid JSON.
  if (stop !== 'end_turn') throw judgeFailed(stop === 'refusal' ? 'refused to answer' : 'was cut off');
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('');
};
