// A process with what we are measured against, on the same Express, Apollo, driver and nodes:
// @neo4j/graphql at /graphql, and bare Cypher at /bare. Neither checks a token or a limit.
// Their votes have a type of their own, since a vote that is not rescored would break our invariant.
import { once } from 'node:events';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginCacheControlDisabled } from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import { Neo4jGraphQL } from '@neo4j/graphql';
import express from 'express';
import neo4j from 'neo4j-driver';
import { httpServerFor } from '../dist/server/http-server.js';

const { NEO4J_URI = '', NEO4J_PASSWORD = '' } = process.env;
const driver = neo4j.driver(NEO4J_URI, neo4j.auth.basic('neo4j', NEO4J_PASSWORD), {
  disableLosslessIntegers: true,
});
const sessionConfig = { database: 'neo4j', fetchSize: -1 };

// The hints are those that our own queries get: there is also an index on the id alone.
const VOTE = `
  MATCH (p:Person {space: $space, id: $personId}), (s:Statement {space: $space, id: $id})
  USING INDEX SEEK p:Person(space, id) USING INDEX SEEK s:Statement(space, id)
  MERGE (p)-[vote:BASELINE_VOTED]->(s)
  SET vote.direction = $direction, vote.castAt = datetime()`;

/** Only the figures that scoring needs, and in lists, which the driver reads fastest. */
const BENEATH = `
  MATCH (top:Statement {space: 'default', id: $id})<-[:SUPPORTS|OPPOSES*0..]-(s:Statement)
  USING INDEX SEEK top:Statement(space, id)
  WITH DISTINCT s
  RETURN [
    s.id, s.prior, s.relevance, s.evidenceSupport, s.expertConsensus, s.credence, s.conditional, s.freshSince.epochMillis,
    [(s)-[link:SUPPORTS|OPPOSES]->(target) | [target.id, link:SUPPORTS]]
  ] AS value`;

const peer = new Neo4jGraphQL({
  driver,
  typeDefs: `
    type Statement @node {
      space: ID!
      id: ID!
      text: String!
      strength: Float!
      conclusionScore: Float
      weightedScore: Float!
      supporters: [Statement!]! @relationship(type: "SUPPORTS", direction: IN)
      opposers: [Statement!]! @relationship(type: "OPPOSES", direction: IN)
    }
    type Mutation {
      vote(space: ID!, personId: ID!, id: ID!, direction: String!): Statement @cypher(statement: """${VOTE} RETURN s""", columnName: "s")
    }`,
});

/** An auto-commit query is the cheapest that the driver has. Two votes can deadlock, and one is then sent again. */
async function valuesOf(text, parameters) {
  const session = driver.session(sessionConfig);
  try {
    return (await session.run(text, parameters)).records.map((record) => record.get('value'));
  } catch (error) {
    if (!neo4j.isRetryableError(error)) throw error;
    return await valuesOf(text, parameters);
  } finally {
    await session.close();
  }
}

const bare = {
  typeDefs: `
    type Statement { id: ID! }
    type Query { countBeneath(id: ID!): Int! }
    type Mutation { vote(space: ID!, personId: ID!, id: ID!, direction: String!): Statement! }`,
  resolvers: {
    Query: { countBeneath: async (_, given) => (await valuesOf(BENEATH, given)).length },
    Mutation: { vote: async (_, given) => (await valuesOf(`${VOTE} RETURN s {.id} AS value`, given))[0] },
  },
};

const app = express().disable('x-powered-by').disable('etag');
for (const [path, options] of Object.entries({
  '/graphql': { schema: await peer.getSchema() },
  '/bare': bare,
})) {
  const plugins = [ApolloServerPluginCacheControlDisabled()];
  const apollo = new ApolloServer({ ...options, plugins, stopOnTerminationSignals: false });
  await apollo.start();
  app.post(path, express.json(), expressMiddleware(apollo, { context: async () => ({ sessionConfig }) }));
}
const server = httpServerFor(app).listen(0, '127.0.0.1');
await once(server, 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
console.log(`http://127.0.0.1:${port}/graphql`);
