// One pass for all three figures. The published rules each walk on their own, and the one for cost expands
// every fragment anew, which is exponential for fragments that spread each other.

import {
  type DocumentNode,
  type FieldNode,
  getArgumentValues,
  getDirectiveValues,
  getNamedType,
  getNullableType,
  type GraphQLField,
  GraphQLIncludeDirective,
  type GraphQLNamedType,
  type GraphQLSchema,
  GraphQLSkipDirective,
  isAbstractType,
  isInterfaceType,
  isListType,
  isObjectType,
  Kind,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
} from 'graphql';
import type { FieldCost, FieldExtensions } from '../../api/schema-helpers.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';

export interface Size {
  depth: number;
  aliases: number;
  /** How many values the answer could have. */
  cost: number;
  /** How many fields it has once its fragments are spread, and an interface's are repeated for each type. */
  fields: number;
}

const NOTHING: Size = { depth: 0, aliases: 0, cost: 0, fields: 0 };

/** What a list with no `first` is taken to hold, unless it lies in a page, whose size has been counted. */
const UNBOUNDED_LIST = 10;

function costOf(field: GraphQLField<unknown, unknown> | undefined): FieldCost {
  return (field?.extensions as FieldExtensions | undefined)?.cost ?? {};
}

function countOf(field: GraphQLField<unknown, unknown>, given: Record<string, unknown>): number {
  const { firstLimit = 'pageSize', isCounted } = costOf(field);
  // A `first` that is out of range is refused by its own limit, with the better message.
  if (typeof given.first === 'number') return given.first > LIMITS[firstLimit] ? 1 : Math.max(1, given.first);
  if (isCounted || !isListType(getNullableType(field.type))) return 1;
  return Object.values(given).find(Array.isArray)?.length ?? UNBOUNDED_LIST;
}

function isSkipped(selection: SelectionNode, variables: Record<string, unknown> | undefined): boolean {
  const [skip, include] = [GraphQLSkipDirective, GraphQLIncludeDirective].map((directive) =>
    getDirectiveValues(directive, selection, variables),
  );
  return skip?.if === true || include?.if === false;
}

/** The document must be valid, and the variables coerced. */
export function measure(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
): Size {
  const fragments = new Map(
    document.definitions.flatMap((node) =>
      node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [],
    ),
  );
  const known = new Map<SelectionSetNode, Size>();

  function ofField(node: FieldNode, parent?: GraphQLNamedType | null): Size {
    // Introspection has no field here, and a depth rule of its own.
    const field =
      isObjectType(parent) || isInterfaceType(parent) ? parent.getFields()[node.name.value] : undefined;
    const type = field && getNamedType(field.type);
    const inner = node.selectionSet ? ofSelections(node.selectionSet, type) : NOTHING;
    const count = field && inner.cost > 0 ? countOf(field, getArgumentValues(field, node, variables)) : 1;
    return {
      depth: 1 + inner.depth,
      aliases: Number(node.alias !== undefined) + inner.aliases,
      cost: (costOf(field).own ?? 1) + count * inner.cost,
      fields: 1 + (isAbstractType(type) ? schema.getPossibleTypes(type).length : 1) * inner.fields,
    };
  }

  function ofSelections(set: SelectionSetNode, parent?: GraphQLNamedType | null): Size {
    const size = known.get(set) ?? { ...NOTHING };
    if (known.has(set)) return size;
    for (const selection of set.selections) {
      const node = selection.kind === Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value) : selection;
      if (!node || isSkipped(selection, variables)) continue;
      const part =
        node.kind === Kind.FIELD
          ? ofField(node, parent)
          : ofSelections(
              node.selectionSet,
              node.typeCondition ? schema.getType(node.typeCondition.name.value) : parent,
            );
      size.depth = Math.max(size.depth, part.depth);
      size.aliases += part.aliases;
      size.cost += part.cost;
      size.fields += part.fields;
    }
    known.set(set, size);
    return size;
  }

  return ofSelections(operation.selectionSet, schema.getRootType(operation.operation));
}

export function assertWithinLimits({ depth, aliases, cost }: Size): void {
  if (depth > LIMITS.queryDepth) throw limitExceeded('queryDepth', `The query's depth (${depth})`);
  if (aliases > LIMITS.queryAliases)
    throw limitExceeded('queryAliases', `The number of aliases (${aliases})`);
  if (cost > LIMITS.queryCost)
    throw limitExceeded(
      'queryCost',
      `The number of values that the query could return (${cost.toLocaleString('en')}, by its "first" arguments)`,
    );
}
