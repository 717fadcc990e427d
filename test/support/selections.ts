import { getNamedType, isLeafType, isRequiredArgument } from 'graphql';
import { schema } from '../../src/server/schema.js';

export const fieldsOf = (typeName) => Object.values(schema.getType(typeName).getFields());

/** Where a selection ends. Every other type is read whole. */
const ENDS = {
  Statement: 'id',
  Belief: 'id',
  Argument: 'id',
  DebateQuestion: 'id',
  Person: 'id name',
  Concept: 'id name',
  TrustReceipt: 'hash',
};

/** What to put after a field of the type: all that can be read from it, as far as the next entity. */
export function selectionOf(type, given = {}) {
  const named = getNamedType(type);
  if (isLeafType(named)) return '';
  return `{ ${ENDS[named.name] ?? everyFieldOf(named.name, given).join(' ')} }`;
}

/**
 * One selection for each field of the type. `given` has the arguments for fields by their names, or null to
 * leave one out. A new field is thus read without being listed, unless it needs arguments.
 */
export function everyFieldOf(typeName, given = {}) {
  return fieldsOf(typeName)
    .filter(({ name }) => given[name] !== null)
    .map(({ name, args, type }) => {
      if (!given[name] && args.some(isRequiredArgument))
        throw new Error(`The test must give arguments for ${typeName}.${name}.`);
      return `${name}${given[name] ? `(${given[name]})` : ''} ${selectionOf(type, given)}`;
    });
}
