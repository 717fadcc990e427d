// Queries that come again and again are compiled by graphql-jit, which runs them several times as fast.

import {
  BREAK,
  type DocumentNode,
  type ExecutionResult,
  GraphQLError,
  type OperationDefinitionNode,
  OperationTypeNode,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { type CompiledQuery, compileQuery, isCompiledQuery } from '../vendor/graphql-jit.js';
import type { Size } from './limits/measure.js';
import { schema } from './schema.js';

/** Compiling costs several runs, which a query with its values in its text would never earn back. */
export const USES_BEFORE_COMPILING = 10;
/** The code grows with the fields, and they can grow exponentially with the query's length. */
const MOST_FIELDS = 500;
/** A compiled query keeps its parsed form, of which this much takes the memory of one compiled field. */
const CHARACTERS_PER_FIELD = 10;

const uses = new WeakMap<OperationDefinitionNode, number>();
const compiled = new LRUCache<OperationDefinitionNode, CompiledQuery>({ maxSize: 20 * MOST_FIELDS });

/**
 * graphql-jit departs from the specification on directives in merged fields, on an alias such as `__proto__`, and on a
 * variable inside a scalar's literal, as in the representations given to `_entities`.
 */
function isPlain(document: DocumentNode): boolean {
  let plain = true;
  const refuse = (): unknown => ((plain = false), BREAK);
  const types = new TypeInfo(schema);
  visit(
    document,
    visitWithTypeInfo(types, {
      Directive: refuse,
      Field: ({ alias }) => (alias?.value.startsWith('__') ? refuse() : undefined),
      Variable: () => (types.getInputType() ? undefined : refuse()),
    }),
  );
  return plain;
}

/** Counts a use of the operation, and returns its compiled form once it has one. */
export function compiledQueryFor(
  document: DocumentNode,
  operation: OperationDefinitionNode,
  { fields }: Size,
): CompiledQuery | undefined {
  const known = compiled.get(operation);
  if (known || operation.operation !== OperationTypeNode.QUERY || fields > MOST_FIELDS) return known;
  const count = (uses.get(operation) ?? 0) + 1;
  uses.set(operation, count % USES_BEFORE_COMPILING);
  if (count < USES_BEFORE_COMPILING || !isPlain(document)) return undefined;
  const query = compileQuery(schema, document, operation.name?.value);
  if (isCompiledQuery(query))
    compiled.set(operation, query, {
      size: fields + Math.ceil((document.loc?.end ?? 0) / CHARACTERS_PER_FIELD),
    });
  return compiled.get(operation);
}

/** graphql-jit has errors of its own class. These are turned into those of graphql-js. */
export async function runCompiled(
  query: CompiledQuery,
  context: unknown,
  variables: Record<string, unknown>,
): Promise<ExecutionResult> {
  const result = await query.query(undefined, context, variables);
  if (!result.errors) return result;
  const errors = result.errors.map(({ message, path, locations, originalError }) =>
    Object.assign(new GraphQLError(message, { path, originalError: originalError ?? new Error(message) }), {
      locations,
    }),
  );
  return { ...result, errors };
}
