import { readdir, readFile } from 'node:fs/promises';
import { OPERATOR } from '../access/viewer.js';
import { packagePath } from '../common/package-path.js';
import { DAY_MS } from '../common/time.js';
import { conceptCount } from '../concepts/store/concepts.js';
import { readerOf } from '../debate/reader.js';
import { recordDecision } from '../decisions/service/questions.js';
import { shareExpertise } from '../expertise/service/expertise.js';
import { importDocument } from '../import-export/service/import.js';
import { recordVerifications } from '../trust/service/log.js';
import type { Graph } from './graph.js';

interface Learners {
  sharingExpertise: string[];
  /** Trust decays, so the events are dated from the day on which they are loaded. */
  events: { daysAgo: number }[];
}

function read(path: string): Promise<string> {
  return readFile(packagePath(`seeds/${path}`), 'utf8');
}

async function importFolder(graph: Graph, folder: string): Promise<number> {
  const files = (await readdir(packagePath(`seeds/${folder}`))).sort();
  for (const documentId of files)
    await importDocument(graph.contextFor(OPERATOR), {
      content: await read(`${folder}/${documentId}`),
      documentId,
    });
  return files.length;
}

async function loadLearners(graph: Graph): Promise<void> {
  const { sharingExpertise, events } = JSON.parse(await read('learners.json')) as Learners;
  const context = graph.contextFor(OPERATOR);
  const now = context.view.now.getTime();
  await recordVerifications(
    context,
    events.map((event) => ({ ...event, timestamp: new Date(now - event.daysAgo * DAY_MS) })),
  );
  for (const id of sharingExpertise) await shareExpertise(graph.contextFor({ id, roles: [] }), true);
}

/** Loads the examples into a database that has no statements or concepts, and returns how many debates it loaded. */
export async function loadSeeds(graph: Graph): Promise<number> {
  const context = graph.contextFor(OPERATOR);
  const { nodes } = await readerOf(context).statements({ first: 1 });
  if (nodes.length > 0 || (await conceptCount(context.view, {}))) return 0;
  await importFolder(graph, 'concepts');
  await loadLearners(graph);
  const debates = await importFolder(graph, 'debates');
  // They are recorded now, so that each has the report and the margin of today's scores.
  for (const decision of JSON.parse(await read('decisions.json')) as unknown[])
    await recordDecision(graph.contextFor(OPERATOR), decision);
  return debates;
}
