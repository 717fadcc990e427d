import { Pool } from 'undici';

const IMPORT =
  'mutation ($content: String!, $id: ID) { importDocument(content: $content, documentId: $id) { created } }';

/** A GraphQL client that takes little of the cores that it shares with what it measures. Any error throws. */
export function clientOf(url, defaultToken, pool = new Pool(new URL(url).origin, { headersTimeout: 0 })) {
  const { origin, pathname: path } = new URL(url);
  async function send(query, variables, token = defaultToken) {
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const { body } = await pool.request({
      path,
      method: 'POST',
      headers,
      body: JSON.stringify({ query, variables }),
    });
    const answer = await body.text();
    if (answer.includes('"errors":[')) throw new Error(JSON.parse(answer).errors[0].message);
    return answer;
  }
  const ask = async (...request) => JSON.parse(await send(...request)).data;
  return {
    url,
    send,
    ask,
    importFile: (content, id) => ask(IMPORT, { content, id }),
    /** The same caller in a space, over the same connections. */
    in: (space) => clientOf(`${origin}/spaces/${space}/graphql`, defaultToken, pool),
    close: () => pool.destroy(),
  };
}
