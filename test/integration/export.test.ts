import { expect, test } from 'vitest';
import { EXPORT_FORMATS, writeDebate } from '../../src/formats/writers.js';
import { readForExport } from '../../src/import-export/service/export.js';
import { storeOneOfEverything } from '../support/rich-graph.js';
import { useService } from '../support/service.js';

const service = useService();
const everything = async () =>
  [...writeDebate('json', await readForExport(service.operator(), 'json'))].join('');
const exportOf = async (id, format) =>
  (await service.admin.get(`{ belief(id: "${id}") { export(format: ${format}) } }`)).export;

/** What is stored of debates, without the marks of how it came in. */
async function substance() {
  await service.cypher('MATCH (n:Change|ScoreChange|Alias|Receipt|Deletion|Deleted) DETACH DELETE n');
  await service.cypher(
    'MATCH (a:Argument) REMOVE a.lifecycleSince, a.lifecycleReason, a.killedBy, a.lastReasonRank',
  );
  await service.cypher('MATCH (e:Evidence) REMOVE e.position');
  await service.cypher('MATCH (:Concept)-[r WHERE NOT r:ABOUT]-() DELETE r');
  await service.cypher(
    'MATCH (n WHERE NOT n:Graph|Space AND NOT n:Statement AND NOT (n)--(:Statement|Evidence|Question)) DETACH DELETE n',
  );
  await service.cypher(
    'MATCH (n) REMOVE n.documentId, n.documentIds, n.inputDigest, n.sourceText, n.importedFields, n.moderated, n.sequence, n.sharesExpertise, n.hasOwnToken',
  );
  await service.cypher('MATCH ()-[r]->() REMOVE r.documentId');
  return service.snapshot();
}

test('JSON loses nothing: imported elsewhere, it gives the same graph', async () => {
  await storeOneOfEverything(service);
  const file = await everything();
  const before = await substance();
  await service.empty();
  await service.admin.import(file);
  expect(await everything()).toBe(file);
  expect(await substance()).toEqual(before);
});

test("a belief's export has what is beneath it and its stored scores", async () => {
  await storeOneOfEverything(service);
  const { statements, links, people } = JSON.parse(await exportOf('own', 'JSON'));
  const { strength } = await service.anyone.get('{ belief(id: "own") { strength } }');
  expect(statements).toMatchObject([{ id: 'own', strength }, { id: 'reply' }]);
  expect(links).toMatchObject([{ fromId: 'reply', toId: 'own', authorId: 'ann' }]);
  expect(people).toEqual([{ id: 'cy', name: 'Cy' }]);
});

test("an export can be edited and imported as its document, around others' additions", async () => {
  await storeOneOfEverything(service);
  const edited = (await exportOf('car-free', 'JSON')).replace('would be cleaner', 'would be far cleaner');
  expect(await service.admin.import(edited, 'car-free-centre.json')).toMatchObject({
    created: 0,
    removed: 0,
  });
  expect(
    await service.bob.get(
      '{ argument(id: "cleaner-air") { text votes { up mine } evidence { totalCount } reasons { totalCount } } }',
    ),
  ).toEqual({
    text: 'The air in the centre would be far cleaner.',
    votes: { up: 5, mine: 'DOWN' },
    evidence: { totalCount: 3 },
    reasons: { totalCount: 5 },
  });
  await service.expectScoresRight();
});

test.each(EXPORT_FORMATS)('%s is served', async (format) => {
  await service.ann.believe('b', { text: 'Plain words' });
  expect(await exportOf('b', format.toUpperCase())).toContain('Plain words');
});
