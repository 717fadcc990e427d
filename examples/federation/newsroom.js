// A second subgraph, as a newsroom might have: its articles cite statements, and its staff are people.
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginInlineTraceDisabled } from '@apollo/server/plugin/disabled';
import { buildSubgraphSchema } from '@apollo/subgraph';
import { parse } from 'graphql';

const typeDefs = parse(`
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.4", import: ["@key", "@shareable", "@interfaceObject"])

  type Query { articles: ArticleConnection! }
  type ArticleConnection { nodes: [Article!]!  pageInfo: PageInfo! }
  type PageInfo @shareable { hasNextPage: Boolean!  hasPreviousPage: Boolean!  startCursor: String  endCursor: String }
  type Article { headline: String!  author: Person  cites: [Statement]! }
  type Person @key(fields: "id") { id: ID!  name: String @shareable  desk: String }

  "Adds a field to beliefs and arguments alike, without knowing either."
  type Statement @key(fields: "id") @interfaceObject { id: ID!  citedIn: [Article!]! }
`);

export const EXAMPLE_ARTICLES = [
  {
    headline: 'Example (invented): the council weighs a ban',
    authorId: 'example-reader-1',
    citedIds: ['car-free', 'shops-close'],
  },
];

export function newsroom(articles) {
  const resolvers = {
    Query: {
      articles: () => ({ nodes: articles, pageInfo: { hasNextPage: false, hasPreviousPage: false } }),
    },
    Article: {
      author: ({ authorId }) => ({ id: authorId }),
      cites: ({ citedIds }) => citedIds.map((id) => ({ id })),
    },
    Person: { desk: ({ id }) => (articles.some(({ authorId }) => authorId === id) ? 'City' : null) },
    Statement: { citedIn: ({ id }) => articles.filter(({ citedIds }) => citedIds.includes(id)) },
  };
  return new ApolloServer({
    schema: buildSubgraphSchema({ typeDefs, resolvers }),
    plugins: [ApolloServerPluginInlineTraceDisabled()],
    stopOnTerminationSignals: false,
  });
}
