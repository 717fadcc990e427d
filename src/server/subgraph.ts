import { buildSubgraphSchema } from '@apollo/subgraph';
import { printSchemaWithDirectives } from '@graphql-tools/utils';
import {
  defaultFieldResolver,
  getNamedType,
  type GraphQLSchema,
  isInterfaceType,
  isIntrospectionType,
  isObjectType,
  lexicographicSortSchema,
  parse,
} from 'graphql';
import { createResolversMap } from 'type-graphql';
import type { RequestContext } from '../api/request-context.js';
import type { FieldExtensions } from '../api/schema-helpers.js';
import { id as anId, object, oneOf, unboundedList, validate } from '../common/validation.js';
import { findConcept } from '../concepts/service/lookup.js';
import { typeNameOf } from '../debate/graphql/statement.js';
import { readerOf } from '../debate/reader.js';
import { findPerson } from '../people/service/people.js';
import { findReceipt } from '../receipts/service/receipts.js';

/** Subscriptions need 2.4. */
const LINK =
  'extend schema @link(url: "https://specs.apollo.dev/federation/v2.4", import: ["@key", "@shareable"])';

type Find = (context: RequestContext, key: string) => Promise<object | undefined>;

/** References pass the resolvers by, so each goes through the service that the query by id does. */
const ENTITIES: Record<string, { key: string; find: Find }> = {
  Statement: { key: 'id', find: (context, id) => readerOf(context).find(id) },
  Belief: { key: 'id', find: (context, id) => readerOf(context).findBelief(id) },
  Argument: { key: 'id', find: (context, id) => readerOf(context).findArgument(id) },
  DebateQuestion: { key: 'id', find: (context, id) => readerOf(context).questions.find(id) },
  QuestionDecision: { key: 'id', find: (context, id) => readerOf(context).questions.findDecision(id) },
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

/** The types whose fields without a resolver are all plain values. A page has them by the hundred. */
const PLAIN_TYPES = new Set(['Belief', 'Argument']);
const TEXT_TYPES = new Set(['String', 'ID']);

/** The subgraph is built from SDL, which drops what `@Cost` and `@Direct` have declared on the fields. */
function carryOverFields(api: GraphQLSchema, subgraph: GraphQLSchema): void {
  for (const type of Object.values(subgraph.getTypeMap())) {
    const declared = api.getType(type.name);
    if (isIntrospectionType(type) || !(isObjectType(type) || isInterfaceType(type))) continue;
    for (const field of Object.values(type.getFields())) {
      const extensions: FieldExtensions =
        (declared as typeof type | undefined)?.getFields()[field.name]?.extensions ?? {};
      field.extensions = { ...extensions };
      field.resolve = extensions.resolve ?? field.resolve;
      // graphql-js calls a property that is a function, and graphql-jit does so only through a resolver.
      // A text needs one too, so that its length is counted.
      if (!PLAIN_TYPES.has(type.name) || TEXT_TYPES.has(getNamedType(field.type).name))
        field.resolve ??= defaultFieldResolver;
    }
  }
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
      context: RequestContext,
    ): Promise<object | null> => {
      const entity = await find(context, validate(anId, reference[key], 'representations', key));
      return entity ? { ...entity } : null;
    };
    Object.assign(resolvers[name] ?? {}, { __resolveReference });
  }
  // type-graphql's wrapper returns a promise, which slows graphql-js and which graphql-jit does not await.
  Object.assign(resolvers.Statement ?? {}, { __resolveType: typeNameOf });
  const subgraph = buildSubgraphSchema({ typeDefs: parse(subgraphSdl(api)), resolvers: resolvers as never });
  carryOverFields(api, subgraph);
  checkRepresentations(subgraph);
  return subgraph;
}
