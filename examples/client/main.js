// With `npm start` running: node examples/client/main.js [Reasongraph's GraphQL address]
// With a contributor's token in REASONGRAPH_TOKEN, it also votes.
import { ApolloClient, HttpLink } from '@apollo/client';
import { graphql } from 'gql.tada';
import { createCache } from './cache.js';

const DEBATE = graphql(`
  query Debate($id: ID!) {
    belief(id: $id) {
      id
      text
      interpretation(basis: STANDING) {
        level
        score
      }
      reasons(first: 3, orderBy: STANDING) {
        edges {
          stance
          node {
            id
            text
            standing
          }
        }
      }
    }
  }
`);

// `path` leads from the belief to the argument, so this answer brings the cached scores on the way up to date.
const VOTE = graphql(`
  mutation Vote($id: ID!, $direction: VoteDirection) {
    voteOnArgument(id: $id, direction: $direction) {
      id
      path {
        id
        standing
        ... on Belief {
          interpretation(basis: STANDING) {
            level
            score
          }
        }
      }
    }
  }
`);

const [uri = 'http://127.0.0.1:4000/graphql'] = process.argv.slice(2);
const token = process.env.REASONGRAPH_TOKEN;
const client = new ApolloClient({
  link: new HttpLink({ uri, headers: token ? { authorization: `Bearer ${token}` } : {} }),
  cache: createCache(),
});

async function printDebate() {
  const { data } = await client.query({ query: DEBATE, variables: { id: 'car-free' } });
  if (!data?.belief)
    throw new Error('The example debates are not loaded. Start the service with `npm start`.');
  const { text, interpretation, reasons } = data.belief;
  console.log(`${text} ${interpretation.level}, ${interpretation.score}`);
  for (const { stance, node } of reasons.edges)
    console.log(`  ${stance === 'SUPPORTS' ? '+' : '-'} ${Math.round(node.standing)} ${node.text}`);
}

await printDebate();
if (token) {
  await client.mutate({ mutation: VOTE, variables: { id: 'cleaner-air', direction: 'DOWN' } });
  console.log('After a vote, from the cache:');
  await printDebate();
}
