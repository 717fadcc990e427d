import { isEnumType, isSpecifiedScalarType } from 'graphql';
import { expect, test } from 'vitest';
import { PERMISSIONS } from '../../src/access/permissions.js';
import { schema } from '../../src/server/schema.js';

test('every element of the schema has a description', () => {
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !type.name.startsWith('__') && !isSpecifiedScalarType(type),
  );
  const elements = types.flatMap((type) => {
    const members = isEnumType(type) ? type.getValues() : Object.values(type.getFields?.() ?? {});
    return [type, ...members, ...members.flatMap((member) => member.args ?? [])].map((element) => [
      type.name,
      element,
    ]);
  });
  expect(
    elements.filter(([, { description }]) => !description).map(([type, { name }]) => `${type} ${name}`),
  ).toEqual([]);
});

test('every mutation is in the table of permissions', () => {
  expect(Object.keys(PERMISSIONS)).toEqual(
    expect.arrayContaining(Object.keys(schema.getMutationType().getFields())),
  );
});
