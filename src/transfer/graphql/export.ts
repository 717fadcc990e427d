import { Arg, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Call } from '../../api/call.js';
import { enumType } from '../../api/enums.js';
import { Belief } from '../../beliefs/graphql/belief.js';
import type { StoredBelief } from '../../beliefs/store/nodes.js';
import { type ExportFormat, writeDebate } from '../core/formats/writers.js';
import { readForExport } from '../service/export.js';

const DebateFormatEnum = enumType<Uppercase<ExportFormat>>(
  'DebateFormat',
  'A format that a debate can be written in.',
  {
    JSON: 'Reasongraph JSON, which loses nothing.',
    ARGDOWN: 'Argdown.',
    AIF: 'The Argument Interchange Format, as JSON.',
    DOT: 'A Graphviz drawing.',
    MERMAID: 'A Mermaid flowchart.',
    CSV: 'A table for spreadsheets.',
  },
);

@Resolver(() => Belief)
export class ExportResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description: 'The belief and all beneath it, as a file. For admins, since it can show who voted how.',
  })
  async export(
    @Root() { id }: StoredBelief,
    @Ctx('call') call: Call,
    @Arg('format', () => DebateFormatEnum, { description: 'The format.' }) format: Uppercase<ExportFormat>,
  ): Promise<string> {
    const name = format.toLowerCase() as ExportFormat;
    return [...writeDebate(name, await readForExport(call, name, id))].join('');
  }
}
