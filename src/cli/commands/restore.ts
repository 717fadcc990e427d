import { plural } from '../../common/text.js';
import { inFile, linesOf } from '../files.js';
import { print, tellProgress } from '../terminal.js';
import { asOperator } from '../with-graph.js';

export function run(path: string): Promise<void> {
  return asOperator(async (_context, graph) => {
    try {
      const { nodes, relationships } = await graph.restore(() => linesOf(path), tellProgress(path));
      print(`Restored ${plural(nodes, 'node')} and ${plural(relationships, 'relationship')}.`);
    } catch (error) {
      throw inFile(path, error);
    }
  });
}
