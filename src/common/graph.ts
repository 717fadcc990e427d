import { at } from './collections.js';

/** Everything that can be reached from the starts, the starts included, nearest first. */
export function reachable<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const reached = new Set(starts);
  // A set's iterator also visits what is added on the way, which makes it the queue.
  for (const node of reached) for (const neighbour of next(node)) reached.add(neighbour);
  return reached;
}

interface Visit<Node> {
  order: number;
  lowest: number;
  neighbours: readonly Node[];
  visited: number;
  /** Where it stands among the nodes that have no group yet. */
  place: number;
}

/** Where a search notes a number for each node. A field of the node's own is faster than a map. */
export interface VisitState<Node> {
  get(node: Node): number | undefined;
  set(node: Node, mark: number): unknown;
}

const GROUPED = -1;

/**
 * Visits the strongly connected groups, each after every group that it leads to. This is Tarjan's algorithm
 * on a stack of its own, so that the depth of a graph is not bounded by the call stack's.
 */
export function visitConnectedGroups<Node>(
  nodes: Iterable<Node>,
  next: (node: Node) => readonly Node[],
  visitGroup: (group: Node[]) => void,
  orders: VisitState<Node> = new Map(),
): void {
  const path: Visit<Node>[] = [];
  const ungrouped: Node[] = [];
  let entered = 0;

  const isGrouped = (node: Node): boolean => orders.get(node) === GROUPED;

  function enter(node: Node): void {
    const neighbours = next(node);
    // A node that leads only to finished groups, as a leaf does, is in no cycle and needs no search.
    if (neighbours.every(isGrouped)) {
      orders.set(node, GROUPED);
      visitGroup([node]);
      return;
    }
    const order = entered++;
    orders.set(node, order);
    path.push({ order, lowest: order, neighbours, visited: 0, place: ungrouped.length });
    ungrouped.push(node);
  }

  function leave({ order, lowest, place }: Visit<Node>): void {
    path.pop();
    const previous = path.at(-1);
    if (previous) previous.lowest = Math.min(previous.lowest, lowest);
    if (lowest < order) return;
    const members = ungrouped.splice(place);
    for (const member of members) orders.set(member, GROUPED);
    visitGroup(members);
  }

  for (const start of nodes) {
    if (orders.get(start) === undefined) enter(start);
    while (path.length > 0) {
      const visit = at(path, path.length - 1);
      if (visit.visited === visit.neighbours.length) {
        leave(visit);
        continue;
      }
      const neighbour = visit.neighbours[visit.visited++] as Node;
      const order = orders.get(neighbour);
      if (order === undefined) enter(neighbour);
      else if (order !== GROUPED) visit.lowest = Math.min(visit.lowest, order);
    }
  }
}

/** The strongly connected groups, each after every group that it leads to. */
export function connectedGroups<Node>(
  nodes: Iterable<Node>,
  next: (node: Node) => readonly Node[],
  orders?: VisitState<Node>,
): Node[][] {
  const groups: Node[][] = [];
  visitConnectedGroups(nodes, next, (group) => groups.push(group), orders);
  return groups;
}
