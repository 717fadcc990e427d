import { initGraphQLTada } from 'gql.tada';
import type { introspection } from './schema.js';

/** Parses an operation, and gives it the types of its variables and its result from the schema. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { DateTime: string; JSON: unknown };
  disableMasking: true;
}>();

export type { ResultOf } from 'gql.tada';
