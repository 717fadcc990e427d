// Loads the data that the other parts work on, and measures that.
import assert from 'node:assert/strict';
import { chunks } from '../dist/common/collections.js';
import { asFile, DEBATE_SIZE, debates, DEBATES, idOf, LARGE, largeDebate } from './debates.js';
import { comparisonOf, millisecondsOf, noRounds, range } from './measure.js';

/** A file over the API may have 20 MB. */
export const FILES = 4;
const DEBATES_PER_FILE = DEBATES / FILES;
const ROWS_PER_QUERY = 10_000;

const COPY = `
  MATCH (s:Statement {space: 'default', documentId: $id})
  RETURN s {.*, id: 'copy ' + s.id, documentId: 'copy'} AS node,
    [(s)-[link]->(to:Statement) | {fromId: 'copy ' + s.id, toId: 'copy ' + to.id, type: type(link)}] AS links`;
const createNodes = (label) => `UNWIND $rows AS row CREATE (s:Statement:${label}) SET s = row`;
const createLinks = (type) => `
  UNWIND $rows AS row
  MATCH (from:Statement {space: 'default', id: row.fromId}), (to:Statement {space: 'default', id: row.toId})
  USING INDEX SEEK from:Statement(space, id) USING INDEX SEEK to:Statement(space, id)
  CREATE (from)-[:${type} {documentId: 'copy'}]->(to)`;

/** Writes a copy of a document's nodes and edges, scores included, in one transaction. Reading them is not timed. */
async function copyByUnwind(fixture, id) {
  const rows = await fixture.cypher(COPY, { id });
  const [nodes, links] = [rows.map(({ node }) => node), rows.flatMap((row) => row.links)];
  const work = [
    ...['Belief', 'Argument'].map((label) => [
      createNodes(label),
      nodes.filter(({ kind }) => kind === label.toUpperCase()),
    ]),
    ...['SUPPORTS', 'OPPOSES'].map((type) => [createLinks(type), links.filter((link) => link.type === type)]),
  ];
  const session = (await fixture.database()).driver.session();
  const ms = await millisecondsOf(() =>
    session.executeWrite(async (transaction) => {
      for (const [text, all] of work)
        for (const part of chunks(all, ROWS_PER_QUERY)) await transaction.run(text, { rows: part });
    }),
  );
  await session.close();
  return { ms, times: [ms], count: nodes.length };
}

async function timedImport(service, content, id) {
  let count;
  const ms = await millisecondsOf(
    async () => (count = (await service.importFile(content, id)).importDocument.created),
  );
  return { ms, times: [ms], count };
}

export function importPart(service, part) {
  return timedImport(service, asFile(debates(part * DEBATES_PER_FILE, DEBATES_PER_FILE)), `part${part}`);
}

async function isLoaded(service) {
  return (await service.ask(`{ belief(id: "${idOf(DEBATES - 1)}") { id } }`)).belief !== null;
}

/** An instance of its own imports, so that the memory of the one that serves is that of serving. */
const importerOf = (fixture) => (fixture.importer ??= fixture.serve());

/** Makes sure that the debates are there, and gives the service. */
export async function loaded(fixture) {
  const service = await fixture.service();
  if (await isLoaded(service)) return service;
  const importer = await importerOf(fixture);
  await importer.importFile(largeDebate(), LARGE.id);
  fixture.imports = [];
  for (const part of range(FILES)) fixture.imports.push(await importPart(importer, part));
  return service;
}

export async function benchImport(fixture) {
  const importer = await importerOf(fixture);
  if (await isLoaded(importer))
    throw new Error('The import needs an empty database: leave out --keep, or name other parts.');
  // The large debate warms both sides up.
  await importer.importFile(largeDebate(), LARGE.id);
  await copyByUnwind(fixture, LARGE.id);
  const rounds = noRounds();
  for (const part of range(FILES)) {
    rounds.ours.push(await importPart(importer, part));
    rounds.theirs.push(await copyByUnwind(fixture, `part${part}`));
  }
  for (const { count } of [...rounds.ours, ...rounds.theirs])
    assert.equal(count, DEBATES_PER_FILE * DEBATE_SIZE);
  fixture.imports = rounds.ours;
  await fixture.cypher(
    "MATCH (s:Statement {space: 'default', documentId: 'copy'}) CALL (s) { DETACH DELETE s } IN TRANSACTIONS OF 10000 ROWS",
  );
  return { import: comparisonOf(0.6, rounds), 'memory-importing': await importer.memory() };
}
