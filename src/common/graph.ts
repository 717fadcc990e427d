/** Everything that can be reached from the starts, the starts included, nearest first. */
export function reachable<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const reached = new Set(starts);
  // A set's iterator also visits what is added on the way, which makes it the queue.
  for (const node of reached) for (const neighbour of next(node)) reached.add(neighbour);
  return reached;
}

interface Visit<Node> {
  node: Node;
  order: number;
  lowest: number;
  unvisited: Iterator<Node>;
  grouped: boolean;
}

/**
 * The strongly connected groups, each after every group that it leads to. This is Tarjan's algorithm
 * on a stack of its own, so that the depth of a graph is not bounded by the call stack's.
 */
export function connectedGroups<Node>(nodes: Iterable<Node>, next: (node: Node) => Iterable<Node>): Node[][] {
  const groups: Node[][] = [];
  const visits = new Map<Node, Visit<Node>>();
  const path: Visit<Node>[] = [];
  const ungrouped: Visit<Node>[] = [];

  function enter(node: Node): void {
    const order = visits.size;
    const visit = { node, order, lowest: order, unvisited: next(node)[Symbol.iterator](), grouped: false };
    visits.set(node, visit);
    path.push(visit);
    ungrouped.push(visit);
  }

  function leave(visit: Visit<Node>): void {
    path.pop();
    const previous = path.at(-1);
    if (previous) previous.lowest = Math.min(previous.lowest, visit.lowest);
    if (visit.lowest < visit.order) return;
    const members = ungrouped.splice(ungrouped.lastIndexOf(visit));
    for (const member of members) member.grouped = true;
    groups.push(members.map((member) => member.node));
  }

  for (const start of nodes) {
    if (!visits.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const step = visit.unvisited.next();
      if (step.done) {
        leave(visit);
        continue;
      }
      const seen = visits.get(step.value);
      if (!seen) enter(step.value);
      else if (!seen.grouped) visit.lowest = Math.min(visit.lowest, seen.order);
    }
  }
  return groups;
}
