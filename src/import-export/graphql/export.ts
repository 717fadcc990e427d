import { Arg, Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { enumType } from '../../api/schema-helpers.js';
import { Belief } from '../../debate/graphql/fields.js';
import type { StoredBelief, StoredQuestion } from '../../debate/nodes.js';
import { DebateQuestion } from '../../decisions/graphql/types.js';
import { reportOnBelief, reportOnQuestion } from '../../decisions/service/reporting.js';
import type { ExportFormat } from '../../formats/writers.js';
import { exportAsText } from '../service/export.js';

type Format = Uppercase<ExportFormat>;

const DebateFormatEnum = enumType<Format>('DebateFormat', 'A format that a debate can be written in.', {
  JSON: 'Reasongraph JSON, which loses nothing. It shows who voted how, and so is for admins.',
  ARGDOWN: 'Argdown.',
  AIF: 'The Argument Interchange Format, as JSON.',
  DOT: 'A Graphviz drawing.',
  MERMAID: 'A Mermaid flowchart.',
  CSV: 'A table for spreadsheets.',
  MARKDOWN: 'The one-page report.',
});

@Resolver(() => Belief)
export class ExportResolver {
  @FieldResolver(() => String, { nullable: true, description: 'The belief and all beneath it, as a file.' })
  export(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Arg('format', () => DebateFormatEnum, { description: 'The format.' }) format: Format,
  ): Promise<string> {
    if (format === 'MARKDOWN') return reportOnBelief(context, belief);
    return exportAsText(context, format.toLowerCase() as ExportFormat, { beliefId: belief.id });
  }
}

@Resolver(() => DebateQuestion)
export class QuestionExportResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description:
      'Its options and all beneath them, as a file. Only JSON and Markdown have the question itself.',
  })
  export(
    @Root() question: StoredQuestion,
    @Ctx() context: RequestContext,
    @Arg('format', () => DebateFormatEnum, { description: 'The format.' }) format: Format,
  ): Promise<string> {
    if (format === 'MARKDOWN') return reportOnQuestion(context, question);
    return exportAsText(context, format.toLowerCase() as ExportFormat, { questionId: question.id });
  }
}
