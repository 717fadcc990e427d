import { readdir, readFile } from 'node:fs/promises';
import { hasStatements } from '../beliefs/store/statements.js';
import { OPERATOR } from '../access/viewer.js';
import { packagePath } from '../common/package-path.js';
import { DAY_MS } from '../common/time.js';
import { conceptCount } from '../concepts/store/concepts.js';
import { shareExpertise } from '../expertise/service/stamping.js';
import { importDocument } from '../transfer/service/import.js';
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
    await importDocument(graph.callBy(OPERATOR), {
      content: await read(`${folder}/${documentId}`),
      documentId,
    });
  return files.length;
}

async function loadLearners(graph: Graph): Promise<void> {
  const { sharingExpertise, events } = JSON.parse(await read('learners.json')) as Learners;
  const call = graph.callBy(OPERATOR);
  const now = call.reader.now.getTime();
  await recordVerifications(
    call,
    events.map((event) => ({ ...event, timestamp: new Date(now - event.daysAgo * DAY_MS) })),
  );
  for (const id of sharingExpertise) await shareExpertise(graph.callBy({ id, roles: [] }), true);
}

/** Loads the examples into a database that has no statements or concepts, and returns how many debates it loaded. */
export async function loadSeeds(graph: Graph): Promise<number> {
  const { reader } = graph.callBy(OPERATOR);
  if ((await hasStatements(reader)) || (await conceptCount(reader, {}))) return 0;
  await importFolder(graph, 'concepts');
  await loadLearners(graph);
  return importFolder(graph, 'debates');
}
