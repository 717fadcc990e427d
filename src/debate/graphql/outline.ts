import { type GraphQLResolveInfo, Kind, type SelectionSetNode } from 'graphql';

/** The fields of a statement that its outline can answer, and those of a list of reasons that lead to no others. */
const OUTLINE_FIELDS = new Set([
  ...['__typename', 'id', 'text', 'title', 'standing', 'strength', 'weightedScore', 'held', 'reasons'],
  ...['nodes', 'totalCount', 'pageInfo', 'hasNextPage', 'hasPreviousPage', 'startCursor', 'endCursor'],
]);

const known = new WeakMap<SelectionSetNode, boolean>();

/** A field that a directive may skip counts as asked for, so the answer holds for any variables. */
function isOutline(set: SelectionSetNode | undefined, fragments: GraphQLResolveInfo['fragments']): boolean {
  if (!set) return true;
  let answer = known.get(set);
  if (answer !== undefined) return answer;
  answer = set.selections.every((selection) =>
    selection.kind === Kind.FRAGMENT_SPREAD
      ? isOutline(fragments[selection.name.value]?.selectionSet, fragments)
      : (selection.kind !== Kind.FIELD || OUTLINE_FIELDS.has(selection.name.value)) &&
        isOutline(selection.selectionSet, fragments),
  );
  known.set(set, answer);
  return answer;
}

/** Whether all that a query asks of a list of reasons, at any depth, can be answered from outlines. */
export function asksForOutlines({ fieldNodes, fragments }: GraphQLResolveInfo): boolean {
  return fieldNodes.every(({ selectionSet }) => isOutline(selectionSet, fragments));
}
