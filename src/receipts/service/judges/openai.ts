import OpenAI from '../../../vendor/openai.js';
import { proxiedFetch } from '../../../common/http-client.js';
import { ANSWER_SCHEMA, RUBRIC } from '../../core/rubric.js';
import { type Ask, CUT_OFF, judgeFailed, NO_KEY, OUT_OF_TOKENS, REFUSED } from './provider.js';

/** Given no address, the SDK would send the key and the exchange to whatever OPENAI_BASE_URL names. */
const OPENAI_URL = 'https://api.openai.com/v1';

/** A gateway may pass on the message without the `param`. */
function refusesMaxTokens(error: unknown): boolean {
  return (
    error instanceof OpenAI.BadRequestError &&
    (error.param === 'max_tokens' || error.message.includes('max_completion_tokens'))
  );
}

export const ask: Ask = async ({ model, url, apiKey = NO_KEY, maxTokens }, evidence, signal) => {
  const client = new OpenAI({ baseURL: url ?? OPENAI_URL, apiKey, fetch: proxiedFetch });
  const complete = (limit: 'max_tokens' | 'max_completion_tokens'): Promise<OpenAI.ChatCompletion> =>
    client.chat.completions.create(
      {
        model,
        [limit]: maxTokens,
        messages: [
          { role: 'system', content: RUBRIC },
          { role: 'user', content: evidence },
        ],
        response_format: {
          type: 'json_schema',
          json_schema: { name: 'scores', strict: true, schema: ANSWER_SCHEMA },
        },
      },
      { signal },
    );
  // Ollama ignores the newer name, and reasoning models, as on Azure, refuse the older. Only a refusal shows.
  const { choices } = await (url
    ? complete('max_tokens').catch((error: unknown) => {
        if (!refusesMaxTokens(error)) throw error;
        return complete('max_completion_tokens');
      })
    : complete('max_completion_tokens'));
  const [choice] = choices;
  if (choice?.message.refusal || choice?.finish_reason === 'content_filter') throw judgeFailed(REFUSED);
  if (choice?.finish_reason === 'length') throw judgeFailed(OUT_OF_TOKENS);
  if (choice?.finish_reason !== 'stop') throw judgeFailed(CUT_OFF);
  return choice.message.content ?? '';
};
