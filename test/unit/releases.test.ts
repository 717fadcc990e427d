import { buildSubgraphSchema } from '@apollo/subgraph';
import { buildSchema, DangerousChangeType, findBreakingChanges, findDangerousChanges, parse } from 'graphql';
import { describe, expect, test } from 'vitest';
import { surfaceOf } from '../../scripts/surface.js';
import { printSdl, schema } from '../../src/server/schema.js';
import { keptBy, RELEASES } from '../support/releases.js';

function breaks(before, after) {
  const newDefaults = findDangerousChanges(before, after).filter(
    ({ type }) => type === DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE,
  );
  return [...findBreakingChanges(before, after), ...newDefaults].map(({ description }) => description);
}

describe.each(RELEASES)('of release %s', (release) => {
  test('no operation is broken, for clients or for gateways', () => {
    expect(breaks(buildSchema(keptBy(release, 'schema.graphql')), buildSchema(printSdl().api))).toEqual([]);
    expect(breaks(buildSubgraphSchema(parse(keptBy(release, 'subgraph.graphql'))), schema)).toEqual([]);
  });

  test('every command, flag, setting and export is still there', () => {
    const today = surfaceOf();
    expect(
      keptBy(release, 'surface.txt')
        .trim()
        .split('\n')
        .filter((line) => !today.includes(line)),
    ).toEqual([]);
  });
});
