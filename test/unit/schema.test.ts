import { isEnumType, isSpecifiedScalarType } from 'graphql';
import { expect, test } from 'vitest';
import { schema } from '../../src/server/schema.js';

test('every element of the schema has a description', () => {
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !/^_|^(link|federation)__/.test(type.name) && !isSpecifiedScalarType(type),
  );
  const elements = types.flatMap((type) => {
    const members = isEnumType(type)
      ? type.getValues()
      : Object.values(type.getFields?.() ?? {}).filter(({ name }) => !name.startsWith('_'));
    return [type, ...members, ...members.flatMap((member) => member.args ?? [])].map((element) => [
      type.name,
      element,
    ]);
  });
  expect(
    elements.filter(([, { description }]) => !description).map(([type, { name }]) => `${type} ${name}`),
  ).toEqual([]);
});
