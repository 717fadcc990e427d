import { OPERATOR } from '../access/viewer.js';
import type { RequestContext } from '../api/request-context.js';
import { Graph } from '../app/graph.js';
import { readSettings, type Settings } from '../app/settings.js';
import { PublicError } from '../common/errors.js';
import { systemClock } from '../common/time.js';
import { DEFAULT_SPACE, NoSuchSpace } from '../db/space.js';
import { type ProvidedNeo4j, provideNeo4j } from '../local-neo4j/provide.js';
import { stopSignal, tell, tellProgress } from './terminal.js';

/** Starts or finds Neo4j and opens the graph, and undoes both afterwards, however the work ends. */
export async function withGraph(
  settings: Settings,
  stop: AbortSignal,
  work: (graph: Graph, neo4j: ProvidedNeo4j) => Promise<void>,
): Promise<void> {
  const neo4j = await provideNeo4j(settings.neo4j, tell, stop);
  try {
    const graph = await Graph.open(neo4j.address, {
      ...settings,
      clock: systemClock,
      onUpgrade: tellProgress('Upgrading the data'),
    });
    try {
      await work(graph, neo4j);
    } finally {
      await graph.close();
    }
  } finally {
    await neo4j.release();
  }
}

/** Runs a command's work in a space. An interruption rolls back what it has not committed. */
export function asOperator(
  work: (context: RequestContext, graph: Graph) => Promise<void>,
  spaceId = DEFAULT_SPACE.id,
): Promise<void> {
  const stop = stopSignal();
  return withGraph(readSettings(process.env), stop, async (graph) => {
    stop.throwIfAborted();
    stop.addEventListener('abort', () => graph.abandon(stop.reason as Error));
    const { space } = await graph.runtimes.find(spaceId).catch((error: unknown) => {
      if (!(error instanceof NoSuchSpace)) throw error;
      throw new PublicError(
        'NOT_FOUND',
        `There is no space "${spaceId}". "reasongraph space list" shows those that there are.`,
      );
    });
    await work(graph.contextFor(OPERATOR, space), graph);
  });
}
