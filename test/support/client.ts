import { expect } from 'vitest';
import { RECORD } from './learning.js';

/** Speaks GraphQL over HTTP, as a client app does. */
export function clientOf(url, token) {
  // An instance under single sign-on cannot sign tokens, which matters only if this client is used.
  void Promise.resolve(token).catch(() => undefined);
  const client = {
    async send(query, variables) {
      const response = await fetch(`${url}/graphql`, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(token && { authorization: `Bearer ${await token}` }),
        },
        body: JSON.stringify({ query, variables }),
      });
      return response.json();
    },

    /** The value of the operation's one field. There must be no error. */
    async get(query, variables) {
      const { data, errors } = await client.send(query, variables);
      expect(errors).toBeUndefined();
      return Object.values(data)[0];
    },

    /** "CODE: message" of the operation's first error, or undefined if it has none. */
    async refusal(query, variables) {
      const { errors: [error] = [] } = await client.send(query, variables);
      return error && `${error.extensions.code}: ${error.message}`;
    },

    believe: (id, input) =>
      client.get('mutation ($input: BeliefInput!) { createBelief(input: $input) { id } }', {
        input: { id, text: `Belief ${id}`, ...input },
      }),

    argue: (id, stance, toId, input) =>
      client.get('mutation ($input: ArgumentInput!) { createArgument(input: $input) { id } }', {
        input: { id, stance, toId, text: `Argument ${id}`, ...input },
      }),

    link: (fromId, stance, toId, premise = null) =>
      client.get(
        `mutation { linkStatements(fromId: "${fromId}", toId: "${toId}", stance: ${stance}, premise: ${premise}) { id } }`,
      ),

    vote: (id, direction) =>
      client.get(
        `mutation { voteOnArgument(id: "${id}", direction: ${direction}) { votes { up down mine } } }`,
      ),

    hold: (id, held = true, reason = undefined) =>
      client.get(
        `mutation ($reason: String) { holdStatement(id: "${id}", held: ${held}, reason: $reason) { id } }`,
        { reason },
      ),

    remove: (id) => client.get(`mutation { deleteStatement(id: "${id}") }`),

    restore: (id) => client.get(`mutation { restoreStatement(id: "${id}") { id } }`),

    ask: (id, optionIds, text = `Question ${id}?`) =>
      client.get(
        'mutation ($id: ID, $text: String!, $optionIds: [ID!]) { createDebateQuestion(id: $id, text: $text, optionIds: $optionIds) { id } }',
        { id, text, optionIds },
      ),

    decide: (questionId, chosenId, rationale = 'It seemed best.') =>
      client.get(
        `mutation ($questionId: ID!, $chosenId: ID, $rationale: String!) {
          recordDecision(questionId: $questionId, chosenId: $chosenId, rationale: $rationale) { id margin stale report }
        }`,
        { questionId, chosenId, rationale },
      ),

    record: (...inputs) => client.get(RECORD, { inputs }),

    import: (content, documentId = 'file', dryRun = false) =>
      client.get(
        `mutation ($content: String!, $documentId: ID, $dryRun: Boolean!) {
          importDocument(content: $content, documentId: $documentId, dryRun: $dryRun) {
            format created updated removed unchanged notes
          }
        }`,
        { content: typeof content === 'string' ? content : asFile(content), documentId, dryRun },
      ),
  };
  return client;
}

export const asFile = (debate) =>
  JSON.stringify({ format: 'reasongraph', version: 1, ...debate }, undefined, 1);
