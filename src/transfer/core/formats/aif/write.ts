import { byId, required } from '../../../../common/collections.js';
import type { ScoredDebate } from '../../scored-file.js';
import { authoredInputs, mainScores } from '../exported-fields.js';
import { jsonPieces } from '../json-pieces.js';
import { SCHEME_OF_STANCE } from './links.js';

const SCHEME_TEXTS = { SUPPORTS: 'Default Inference', OPPOSES: 'Default Conflict' };

/** An I node for each statement, and a scheme node for each link. What AIF has no field for is under `reasongraph`. */
export function writeAif({ statements, links, scores }: ScoredDebate): Iterable<string> {
  const taken = byId(statements);
  let lastNumber = 0;
  const schemes = links.map((link) => {
    do lastNumber++;
    while (taken.has(String(lastNumber)));
    return { ...link, nodeID: String(lastNumber) };
  });

  function* nodes(): Generator<object> {
    for (const statement of statements) {
      const { id, text, kind, title } = statement;
      const { figures } = required(scores, id);
      const reasongraph = { kind, title, ...authoredInputs(statement), ...mainScores(figures) };
      yield { nodeID: id, text, type: 'I', reasongraph };
    }
    for (const { nodeID, stance } of schemes) {
      yield { nodeID, text: SCHEME_TEXTS[stance], type: SCHEME_OF_STANCE[stance] };
    }
  }
  function* edges(): Generator<object> {
    for (const [index, { nodeID, fromId, toId }] of schemes.entries()) {
      yield { edgeID: String(2 * index + 1), fromID: fromId, toID: nodeID, formEdgeID: null };
      yield { edgeID: String(2 * index + 2), fromID: nodeID, toID: toId, formEdgeID: null };
    }
  }
  return jsonPieces({ nodes: nodes(), edges: edges(), locutions: [] });
}
