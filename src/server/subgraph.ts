import { buildSubgraphSchema } from '@apollo/subgraph';
import { printSchemaWithDirectives } from '@graphql-tools/utils';
import { type GraphQLSchema, lexicographicSortSchema, parse } from 'graphql';
import { createResolversMap } from 'type-graphql';
import type { RequestContext } from '../api/request-context.js';
import { id as anId, object, oneOf, unboundedList, validate } from '../common/validation.js';
import { findConcept } from '../concepts/service/lookup.js';
import { HOT_RESOLVERS, typeNameOf } from '../debate/graphql/statement.js';
import { findArgument, findBelief, findStatement } from '../debate/service/reading.js';
import { findPerson } from '../people/service/people.js';
import { findReceipt } from '../receipts/service/receipts.js';
import type { Context } from './context.js';

/** Subscriptions need 2.4. */
const LINK =
  'extend schema @link(url: "https://specs.apollo.dev/federation/v2.4", import: ["@key", "@shareable"])';

type Find = (context: RequestContext, key: string) => Promise<object | undefined>;

/** References pass the resolvers by, so each goes through the service that the query by id does. */
const ENTITIES: Record<string, { key: string; find: Find }> = {
  Statement: { key: 'id', find: findStatement },
  Belief: { key: 'id', find: findBelief },
  Argument: { key: 'id', find: findArgument },
  Concept: { key: 'id', find: findConcept },
  Person: { key: 'id', find: findPerson },
  TrustReceipt: { key: 'hash', find: findReceipt },
};

const representations = unboundedList(object({ __typename: oneOf(Object.keys(ENTITIES)) }));

/** The library's own complaint about an unknown type would be masked as a fault of ours. */
function checkRepresentations(subgraph: GraphQLSchema): void {
  const field = subgraph.getQueryType()?.getFields()._entities;
  const resolve = field?.resolve;
  if (!resolve) throw new Error('The subgraph has no entities');
  field.resolve = (source, given: { representations: unknown }, context, info) => {
    validate(representations, given.representations, 'representations');
    return resolve(source, given, context, info);
  };
}

export function subgraphSdl(api: GraphQLSchema): string {
  return `${LINK}\n\n${printSchemaWithDirectives(lexicographicSortSchema(api))}\n`;
}

/** The same API, with the fields by which a federation gateway reaches its entities. */
export function asSubgraph(api: GraphQLSchema): GraphQLSchema {
  const resolvers = createResolversMap(api);
  for (const [name, { key, find }] of Object.entries(ENTITIES)) {
    // A copy, since the subgraph writes the type's name on what it is given.
    const __resolveReference = async (
      reference: Record<string, unknown>,
      { context }: Context,
    ): Promise<object | null> => {
      const entity = await find(context, validate(anId, reference[key], 'representations', key));
      return entity ? { ...entity } : null;
    };
    Object.assign(resolvers[name] ?? {}, { __resolveReference });
  }
  // type-graphql's wrapper returns a promise, which slows graphql-js and which graphql-jit does not await.
  Object.assign(resolvers.Statement ?? {}, { __resolveType: typeNameOf });
  for (const name of ['Belief', 'Argument']) Object.assign(resolvers[name] ?? {}, HOT_RESOLVERS);
  const subgraph = buildSubgraphSchema({ typeDefs: parse(subgraphSdl(api)), resolvers: resolvers as never });
  checkRepresentations(subgraph);
  return subgraph;
}
