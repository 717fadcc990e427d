// What the schema offers, and what some operations use of it, as paths that can be compared.

import {
  getNamedType,
  isAbstractType,
  isInputObjectType,
  isLeafType,
  parse,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { schema } from '../../src/server/schema.js';

const ROOTS = ['Query', 'Mutation', 'Subscription'];

/** A field that a type has from an interface goes by the interface's name, as `Statement.text`. */
function pathOf(type, name) {
  const owner = type.getInterfaces?.().find((each) => name in each.getFields()) ?? type;
  return `${owner.name}.${name}`;
}

/** The type, and all that a selection can lead to from it, except by way of `end`. */
function reachableFrom(start, end) {
  const found = new Set([getNamedType(start)]);
  for (const type of found) {
    if (type.name === end) continue;
    if (isAbstractType(type)) for (const each of schema.getPossibleTypes(type)) found.add(each);
    for (const field of Object.values(type.getFields?.() ?? {})) found.add(getNamedType(field.type));
  }
  return [...found];
}

const allFields = () =>
  [...new Set(ROOTS.flatMap((name) => reachableFrom(schema.getType(name))))].flatMap((type) =>
    Object.values(type.getFields?.() ?? {}).map((field) => ({
      ...field,
      parent: type.name,
      path: pathOf(type, field.name),
    })),
  );

/** Every operation, and every field that one can lead to. */
export const fieldPaths = () => [...new Set(allFields().map(({ path }) => path))];

/** The fields that lead to one of the types, and every field that such a type leads to, except in `apart`. */
export function fieldsAround(typeNames, apart) {
  // Most things lead to a person, who is the same by every way. A person's own fields are still counted.
  const leadsThere = (type) => reachableFrom(type, 'Person').some(({ name }) => typeNames.includes(name));
  const paths = allFields()
    .filter(({ type, parent }) => leadsThere(type) || !apart.includes(parent))
    .map(({ path }) => path);
  return [...new Set(paths)];
}

/** The arguments that take an id, at any depth, as `Mutation.createArgument.input.toId`. */
export function idArguments() {
  const within = (path, inputs) =>
    inputs.flatMap(({ name, type }) => {
      const named = getNamedType(type);
      if (isInputObjectType(named)) return within(`${path}.${name}`, Object.values(named.getFields()));
      return isLeafType(named) && ['ID', '_Any'].includes(named.name) ? [`${path}.${name}`] : [];
    });
  return [...new Set(allFields().flatMap(({ path, args }) => within(path, args)))];
}

/** The fields that the operations select, and the arguments in which they put a string that matches. */
export function usedBy(operations, pattern) {
  const used = new Set();
  const info = new TypeInfo(schema);
  const path = [];
  const leave = () => void path.pop();
  const visitor = visitWithTypeInfo(info, {
    Field({ name }) {
      path[0] = pathOf(info.getParentType(), name.value);
      used.add(path[0]);
    },
    Argument: { enter: ({ name }) => void path.push(name.value), leave },
    ObjectField: { enter: ({ name }) => void path.push(name.value), leave },
    StringValue({ value }) {
      // Within `_Any` the path goes on beyond what the schema knows, so each of its beginnings counts.
      if (pattern.test(value)) path.forEach((_, end) => used.add(path.slice(0, end + 1).join('.')));
    },
  });
  for (const operation of operations) visit(parse(operation), visitor);
  return used;
}
