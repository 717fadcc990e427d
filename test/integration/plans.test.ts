import { randomUUID } from 'node:crypto';
import neo4j from 'neo4j-driver';
import { expect, onTestFinished, test } from 'vitest';
import { queriesIn } from '../../src/db/queries.js';
import { address, useService } from '../support/service.js';

useService();

const operatorsIn = ({ operatorType, children }) => [operatorType, ...children.flatMap(operatorsIn)];

test.each([
  ['revisions', 'delta'],
  ['debate/statements', 'statementsWithLinks'],
  ['debate/lists', 'reasonOutlines'],
])(
  '%s/%s keeps its first plan, which scans nothing even if it is made on an empty graph',
  async (file, name) => {
    const { text } = queriesIn(file, [name])[name];
    expect(text).toContain('replan=skip');
    const driver = neo4j.driver(address.uri, neo4j.auth.basic(address.username, address.password));
    onTestFinished(() => driver.close());
    // Another alias gets past the plan that Neo4j has kept.
    const { summary } = await driver.executeQuery(`EXPLAIN ${text}, 1 AS \`${randomUUID()}\``);
    expect(operatorsIn(summary.plan)).toContainEqual(expect.stringContaining('IndexSeek'));
    expect(operatorsIn(summary.plan).filter((operator) => operator.includes('Scan'))).toEqual([]);
  },
);
