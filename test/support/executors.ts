import { afterAll, beforeAll, expect } from 'vitest';
import { USES_BEFORE_COMPILING } from '../../src/server/compiled.js';
import { schema } from '../../src/server/schema.js';

/**
 * Gives a test file a way to send a query through both executors, and to be sure that it did. The resolvers of
 * Query note who calls them: graphql-js does so from `executeField`, and graphql-jit from code that it wrote.
 * So queries must be sent one at a time.
 */
export function useBothExecutors() {
  const fields = Object.values(schema.getQueryType().getFields());
  const resolvers = fields.map(({ resolve }) => resolve);
  const executors = new Set();
  let sent = 0;

  beforeAll(() =>
    fields.forEach((field, place) => {
      field.resolve = (...given) => {
        const caller = new Error().stack.split('\n')[2];
        executors.add(/\bexecuteField\b/.test(caller) ? 'graphql-js' : 'graphql-jit');
        return resolvers[place](...given);
      };
    }),
  );
  afterAll(() => fields.forEach((field, place) => (field.resolve = resolvers[place])));

  function send(client, query) {
    executors.clear();
    // A variable that changes keeps the response cache from answering.
    return client.send(query, { unused: sent++ });
  }

  return async function askBoth(client, query) {
    // A text that was never seen is not compiled.
    const interpreted = await send(client, `${query} # ${sent}`);
    expect([...executors], query).toEqual(['graphql-js']);

    let compiled;
    for (let uses = 0; uses < USES_BEFORE_COMPILING && !executors.has('graphql-jit'); uses++)
      compiled = await send(client, query);
    expect([...executors], query).toEqual(['graphql-jit']);
    expect(compiled, query).toEqual(interpreted);
    return interpreted;
  };
}
