import { ApolloGateway, IntrospectAndCompose, RemoteGraphQLDataSource } from '@apollo/gateway';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginLandingPageDisabled } from '@apollo/server/plugin/disabled';
import { startStandaloneServer } from '@apollo/server/standalone';
import { newsroom } from './newsroom.js';

// Otherwise the gateway, when it is constructed, asks cloud metadata addresses where it is running.
process.env.APOLLO_TELEMETRY_DISABLED = 'true';

const PASSED_ON = ['authorization', 'reasongraph-space'];

/** Reasongraph checks the caller's token and choice of space itself, so the gateway only passes them on. */
class WithCallersHeaders extends RemoteGraphQLDataSource {
  willSendRequest({ request, context }) {
    for (const name of PASSED_ON) {
      const value = context.headers?.[name];
      if (value) request.http.headers.set(name, value);
    }
  }
}

/** Starts the newsroom, and a gateway to it and to Reasongraph, both on loopback. */
export async function startSupergraph({ reasongraphUrl, articles, port = 0 }) {
  const other = newsroom(articles);
  const { url: newsroomUrl } = await startStandaloneServer(other, { listen: { host: '127.0.0.1', port: 0 } });
  const subgraphs = [
    { name: 'reasongraph', url: reasongraphUrl },
    { name: 'newsroom', url: newsroomUrl },
  ];
  const gateway = new ApolloServer({
    gateway: new ApolloGateway({
      supergraphSdl: new IntrospectAndCompose({ subgraphs }),
      buildService: ({ url }) => new WithCallersHeaders({ url }),
    }),
    plugins: [ApolloServerPluginLandingPageDisabled()],
    stopOnTerminationSignals: false,
  });
  const { url } = await startStandaloneServer(gateway, {
    listen: { host: '127.0.0.1', port },
    context: async ({ req }) => ({ headers: req.headers }),
  });
  return { url: url.replace(/\/$/, ''), stop: () => Promise.all([gateway.stop(), other.stop()]) };
}
