// Statements, people and concepts also have an index on their id alone, for Neo4j Browser. Where few spaces share an id,
// the planner likes that one just as well, and its plan stays when a thousand classes have imported the same file.

/** A MATCH that stands on one line, up to its WHERE or whatever else follows the pattern. */
const MATCH = /\bMATCH \(.*?(?= WHERE | RETURN |$)/gm;
const LOOKUP = /\((\w*):(Statement|Person|Concept)((?::\w+)? \{space: \$space, id: )/g;

/** Makes every lookup of one of those by space and id use the index that has both. */
export function withIndexHints(cypher: string): string {
  let unnamed = 0;
  return cypher.replace(MATCH, (match) => {
    let hints = '';
    const pattern = match.replace(LOOKUP, (_, given: string, label: string, rest: string) => {
      const name = given || `sought${unnamed++}`;
      hints += ` USING INDEX SEEK ${name}:${label}(space, id)`;
      return `(${name}:${label}${rest}`;
    });
    return pattern + hints;
  });
}
