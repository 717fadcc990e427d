import OpenAI from 'openai';
import { ANSWER_SCHEMA, RUBRIC } from '../../core/rubric.js';
import { type Ask, judgeFailed, MOST_TOKENS, NO_KEY } from './provider.js';

export const ask: Ask = async ({ model, url, apiKey = NO_KEY }, evidence, signal) => {
  const { choices } = await new OpenAI({ baseURL: url, apiKey }).chat.completions.create(
    {
      model,
      // Ollama knows only the older name, and OpenAI's reasoning models refuse it.
      [url ? 'max_tokens' : 'max_completion_tokens']: MOST_TOKENS,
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
  const [choice] = choices;
  if (choice?.message.refusal || choice?.finish_reason === 'content_filter')
    throw judgeFailed('refused to answer');
  if (choice?.finish_reason !== 'stop') throw judgeFailed('was cut off');
  return choice.message.content ?? '';
};
