import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/common/package-path.js';
import { withIndexHints } from '../../src/db/index-hints.js';
import { findUnscoped } from '../../src/db/space-check.js';
import { SpaceDatabase } from '../../src/db/space-database.js';

test.each([
  'MATCH (s:Statement {id: $id}) RETURN s',
  'MATCH (s) RETURN s',
  'MATCH (s:Statement) WHERE s.space = $space OR true RETURN s',
  'MATCH ()-[link:SUPPORTS]->() RETURN link',
  'MATCH (s:Statement {space: $space, id: $id}), (p:Person {id: $personId}) RETURN s, p',
  'MATCH (s:Statement {space: $space}) RETURN COUNT { (p:Person) }',
  'MATCH (s:Statement {space: $space}) RETURN s UNION MATCH (s:Alias {id: $id}) RETURN s',
  'MATCH (s:Statement {space: $spaceId}) RETURN s',
  'MATCH (s:Statement {id: $id}) // {space: $space}\nRETURN s',
  'MATCH (s:Statement {space: $space}) CREATE (s)-[:SEES]->(:Note)',
  'CREATE (s:Statement {space: $space}) SET s = $row',
  'MATCH (space:Space) RETURN space',
  "CALL db.index.fulltext.queryNodes('words', $query) YIELD node AS s RETURN s",
])('the loader refuses %j', (cypher) => {
  expect(findUnscoped(cypher)).toBeDefined();
});

test.each([
  'MATCH (p:Person)-[:WROTE]->(s:Statement {space: $space, id: $id}) RETURN [(s)<-[:BACKS]-(e:Evidence) | e.id]',
  'MERGE (p:Person {space: $space, id: $id}) CREATE (p)-[:MADE]->(c:Change {space: $space}) SET c += $row',
  'MATCH (space:Space {id: $space}) RETURN count(space)',
])('the loader takes %j', (cypher) => {
  expect(findUnscoped(cypher)).toBeUndefined();
});

test('only the queries about spaces themselves, and about the whole database, go across them', () => {
  const files = readdirSync(packagePath('cypher'), { recursive: true }).filter((file) =>
    file.endsWith('.cypher'),
  );
  const across = files.flatMap((file) =>
    [
      ...readFileSync(packagePath(`cypher/${file}`), 'utf8').matchAll(/^\/\/ query across spaces: (\w+)/gm),
    ].map(([, name]) => (['backup.cypher', 'graph.cypher'].includes(file) ? file : name)),
  );
  expect([...new Set(across)].sort()).toEqual([
    'allSpaces',
    'backup.cypher',
    'currentRevisions',
    'graph.cypher',
    'spaceOfInvitation',
    'spacesBehind',
    'spacesBeingDeleted',
    'spacesDue',
    'spacesOf',
    'spacesWithExpired',
  ]);
});

test("no parameter of a caller's replaces the space", async () => {
  const echo = { run: async (_, parameters) => [parameters] };
  const database = new SpaceDatabase({ ...echo, transaction: (_, work) => work(echo) }, 'ours');
  expect([
    await database.run({}, { space: 'theirs' }),
    await database.transaction(1, (transaction) => transaction.run({}, { space: 'theirs' })),
  ]).toEqual([[{ space: 'ours' }], [{ space: 'ours' }]]);
});

test('a lookup by space and id is told to use the index that has both', () => {
  expect(withIndexHints('MATCH (:Person {space: $space, id: $a})-[:WROTE]->(s) WHERE s.held\nRETURN s')).toBe(
    'MATCH (sought0:Person {space: $space, id: $a})-[:WROTE]->(s) USING INDEX SEEK sought0:Person(space, id) WHERE s.held\nRETURN s',
  );
});
