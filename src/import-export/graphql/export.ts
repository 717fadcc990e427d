import { Arg, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { enumType } from '../../api/schema-helpers.js';
import { Belief } from '../../debate/graphql/fields.js';
import type { StoredBelief } from '../../debate/nodes.js';
import { type ExportFormat, writeDebate } from '../../formats/writers.js';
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
    @Ctx() context: RequestContext,
    @Arg('format', () => DebateFormatEnum, { description: 'The format.' }) format: Uppercase<ExportFormat>,
  ): Promise<string> {
    const name = format.toLowerCase() as ExportFormat;
    return [...writeDebate(name, await readForExport(context, name, id))].join('');
  }
}
