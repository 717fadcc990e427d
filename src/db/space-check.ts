// No relationship leads from one space to another. So a query stays within its space if every pattern in it starts
// from a node of that space. This reads just enough Cypher to tell, and errs toward refusing.

const COMMENT_OR_STRING = /\/\/.*|'[^']*'/g;
const NODE = String.raw`\(\s*(\w*)((?::(?:\$\([^()]*\)|[\w|]+))*)\s*(\{(?:[^{}]|\{[^{}]*\})*\})?\s*\)`;
const RELATIONSHIP = String.raw`<?-(?:\[(?:[^\[\]]|\[[^\[\]]*\])*\])?->?`;
/** After a letter, a parenthesis belongs to a function, and after CALL it lists variables. */
const PATH = new RegExp(String.raw`(?<![\w$]|CALL )${NODE}(?:${RELATIONSHIP}${NODE})*`, 'g');
const NODES = new RegExp(String.raw`(?<![\w$])${NODE}`, 'g');
/** The names that a clause other than a pattern binds, each to something that the query already has. */
const BINDING = /\bAS (\w+)|\b(\w+) IN\b/g;
const WRITING_CLAUSE = /\b(?:CREATE|MERGE)\s*$/;

interface NodePattern {
  name: string;
  labels: string;
  properties: string;
}

function nodesIn(path: string): NodePattern[] {
  return [...path.matchAll(NODES)].map(([, name = '', labels = '', properties = '']) => ({
    name,
    labels,
    properties,
  }));
}

function namesItsSpace({ labels, properties }: NodePattern): boolean {
  return labels === ':Space' ? /\bid: \$space\b/.test(properties) : /\bspace: \$space\b/.test(properties);
}

/** The first part of a query that could reach beyond `$space`, if there is one. */
export function findUnscoped(cypher: string): string | undefined {
  const text = cypher.replace(COMMENT_OR_STRING, '');
  const nodeNames = new Set<string>();
  for (const { 0: path, index } of text.matchAll(PATH)) {
    const before = text.slice(0, index);
    const bound = new Set([...before.matchAll(BINDING)].map(([, alias, item]) => alias ?? item));
    const nodes = nodesIn(path);
    // A label begins a new search, so only a bare name is taken for a node that was found before.
    const isKnown = ({ name, labels }: NodePattern): boolean =>
      !labels && (nodeNames.has(name) || bound.has(name));
    // The graph's own node belongs to no space.
    const isAnchor = (node: NodePattern): boolean =>
      namesItsSpace(node) || isKnown(node) || node.labels === ':Graph';
    const isScoped = WRITING_CLAUSE.test(before) ? nodes.every(isAnchor) : nodes.some(isAnchor);
    if (!isScoped) return path;
    for (const { name } of nodes) if (name) nodeNames.add(name);
  }
  // An index that is searched by a procedure holds every space.
  for (const [clause, name = ''] of text.matchAll(/\bYIELD node AS (\w+)/g))
    if (!text.includes(`${name}.space = $space`)) return clause;
  // Replacing all of a node's properties would drop its space.
  return [...text.matchAll(/\bSET (\w+) = /g)].find(([, name = '']) => nodeNames.has(name))?.[0];
}
