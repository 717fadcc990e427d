import { byId, groupBy, required } from '../../common/collections.js';
import { flagsOf, type Link, type Stance } from '../../debate/model/records.js';
import { idsWithPremises } from '../../debate/model/topology.js';
import { authoredFlag, authoredInputs, mainScores } from '../exported-fields.js';
import { jsonPieces } from '../json-pieces.js';
import type { ScoredDebate } from '../reasongraph/write.js';
import { SCHEME_OF_STANCE } from './schemes.js';

const SCHEME_TEXTS = { SUPPORTS: 'Default Inference', OPPOSES: 'Default Conflict' };

/**
 * An argument with premises is a scheme node where AIF allows that, and its links are edges. Any other statement
 * is an I node, and any other link a scheme node. What AIF has no field for is under `reasongraph`.
 */
export function writeAif({ statements, links, scores }: ScoredDebate): Iterable<string> {
  const stances = schemeStances(links);
  const isEdge = ({ fromId, toId, premise }: Link): boolean => stances.has(premise ? toId : fromId);
  const taken = byId(statements);
  let lastNumber = 0;
  const linkNodes = links
    .filter((link) => !isEdge(link))
    .map((link) => {
      do lastNumber++;
      while (taken.has(String(lastNumber)));
      return { ...link, nodeID: String(lastNumber) };
    });

  function* nodes(): Generator<object> {
    for (const statement of statements) {
      const { id, text, kind, title } = statement;
      const { figures } = required(scores, id);
      const fields = {
        kind,
        title,
        ...authoredInputs(statement),
        ...authoredFlag(figures),
        ...mainScores(figures),
      };
      const stance = stances.get(id);
      yield stance
        ? { ...schemeNode(id, stance), reasongraph: { text, ...fields } }
        : { nodeID: id, text, type: 'I', reasongraph: fields };
    }
    for (const link of linkNodes) yield { ...schemeNode(link.nodeID, link.stance), ...flagFields(link) };
  }
  function* edges(): Generator<object> {
    let count = 0;
    const edge = (fromID: string, toID: string): object => ({
      edgeID: String(++count),
      fromID,
      toID,
      formEdgeID: null,
    });
    for (const { nodeID, fromId, toId } of linkNodes) yield* [edge(fromId, nodeID), edge(nodeID, toId)];
    for (const { fromId, toId, unconfirmed } of links.filter(isEdge)) {
      yield { ...edge(fromId, toId), ...flagFields({ unconfirmed }) };
    }
  }
  return jsonPieces({ nodes: nodes(), edges: edges(), locutions: [] });
}

/**
 * The arguments to write as scheme nodes, with the stance of each. A scheme node takes one stance towards all
 * its targets. It cannot be a premise: an edge from it to another scheme node means that it is aimed at that node.
 */
function schemeStances(links: readonly Link[]): Map<string, Stance> {
  const withPremises = idsWithPremises(links);
  const stances = new Map<string, Stance>();
  for (const [id, own] of groupBy(links, ({ fromId }) => fromId)) {
    const stance = own[0]?.stance;
    const fits = own.every((link) => link.stance === stance && !link.premise);
    if (withPremises.has(id) && stance && fits) stances.set(id, stance);
  }
  return stances;
}

function schemeNode(nodeID: string, stance: Stance): object {
  return { nodeID, text: SCHEME_TEXTS[stance], type: SCHEME_OF_STANCE[stance] };
}

function flagFields(link: Partial<Link>): object {
  const flags = flagsOf(link);
  return Object.keys(flags).length > 0 ? { reasongraph: flags } : {};
}
