import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  Int,
  Mutation,
  ObjectType,
  Resolver,
  Root,
} from 'type-graphql';
import { PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { enumType } from '../../api/schema-helpers.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import type { Page } from '../../common/paging.js';
import { BeliefConnection } from '../../debate/graphql/belief.js';
import { Belief } from '../../debate/graphql/fields.js';
import type { StoredBelief } from '../../debate/nodes.js';
import { readerOf } from '../../debate/reader.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import type { ExportFormat } from '../../formats/writers.js';
import type { ImportReport } from '../core/report.js';
import { exportAsText } from '../service/export.js';
import { importDocument, type ImportRequest } from '../service/import.js';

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
    return exportAsText(context, name, id);
  }
}

const PrerequisiteColumnEnum = enumType<Required<ReadingHints>['prerequisiteColumn']>(
  'PrerequisiteColumn',
  'Which column of an edge list is the prerequisite.',
  { FIRST: 'The first must be understood before the second.', SECOND: 'The first depends on the second.' },
);

const DateOrderEnum = enumType<Required<ReadingHints>['dateOrder']>('DateOrder', 'How to read 03/04/2025.', {
  DAY_FIRST: 'As 3 April.',
  MONTH_FIRST: 'As 4 March.',
});

@ObjectType({
  description:
    'What an import did, or on a dry run would do. The counts are of statements; of concepts, links and bundles; or of events.',
})
class DocumentImport implements ImportReport {
  @Field(() => ID, { description: 'Give it again to import an edited version.' })
  documentId!: string;

  @Field(() => String, { description: 'The format that the content was found to have.' })
  format!: string;

  @Field(() => Int, { description: 'New in the file.' })
  created!: number;

  @Field(() => Int, { description: 'Changed in the file, or bearing on something else now.' })
  updated!: number;

  @Field(() => Int, { description: 'Gone from the file, and so from the graph.' })
  removed!: number;

  @Field(() => Int, { description: 'The same as before.' })
  unchanged!: number;

  @Field(() => [String], { description: 'What was skipped or reshaped, with counts.' })
  notes!: string[];
}

@ArgsType()
class ImportArgs implements ImportRequest {
  @Field(() => String, { description: 'The text of the file. Its format is detected.' })
  content!: string;

  @Field(() => ID, {
    nullable: true,
    description:
      "Names the document, usually by its file's name. Without it, an edited file counts as a new document.",
  })
  documentId?: string | null;

  @Field(() => Boolean, { defaultValue: false, description: 'Reports, and stores nothing.' })
  dryRun!: boolean;

  @Field(() => PrerequisiteColumnEnum, {
    nullable: true,
    description: 'For an edge list whose header does not say.',
  })
  prerequisiteColumn?: ReadingHints['prerequisiteColumn'];

  @Field(() => DateOrderEnum, { nullable: true, description: 'For events whose dates do not settle it.' })
  dateOrder?: ReadingHints['dateOrder'];
}

@Resolver(() => DocumentImport)
export class ImportResolver {
  @Mutation(() => DocumentImport, {
    description:
      'Imports a debate, concepts or events, all or nothing. Importing it again keeps votes and what others have added.',
  })
  importDocument(
    @Ctx() context: RequestContext,
    @Args(() => ImportArgs) request: ImportArgs,
  ): Promise<ImportReport> {
    if (Buffer.byteLength(request.content) > LIMITS.importBytes)
      throw limitExceeded('importBytes', 'content');
    return importDocument(context, request);
  }

  @FieldResolver(() => BeliefConnection, { description: "The document's beliefs as they are stored now." })
  beliefs(
    @Root() { documentId }: ImportReport,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) { first, after }: PageArgs,
  ): Promise<Page<StoredBelief>> {
    return readerOf(context).beliefs({ first, after, documentId, orderBy: 'NEWEST', basis: 'CONCLUSION' });
  }
}
