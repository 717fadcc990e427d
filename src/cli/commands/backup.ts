import { plural } from '../../common/text.js';
import { withOutput } from '../files.js';
import { tell } from '../terminal.js';
import { asOperator } from '../with-graph.js';

export function run(path: string): Promise<void> {
  return asOperator(async (_context, graph) => {
    const { nodes, relationships } = await withOutput(path, (save) => graph.backUp(save));
    tell(`Backed up ${plural(nodes, 'node')} and ${plural(relationships, 'relationship')}.`);
  });
}
