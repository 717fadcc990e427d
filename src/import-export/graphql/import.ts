import {
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  Float,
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
import { badInput } from '../../common/errors.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import type { Page } from '../../common/paging.js';
import { BeliefConnection } from '../../debate/graphql/belief.js';
import type { StoredBelief, StoredQuestion } from '../../debate/nodes.js';
import { readerOf } from '../../debate/reader.js';
import { DebateQuestion } from '../../decisions/graphql/types.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import { DEFAULT_PASS_MARK } from '../../formats/learning/marks.js';
import { ModalityEnum } from '../../trust/graphql/enums.js';
import type { ImportReport, Reworded } from '../core/report.js';
import { importDocument, type ImportRequest } from '../service/import.js';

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
  description: "A statement whose meaning an import changes under other people's votes or replies.",
  simpleResolvers: true,
})
class ImportRewording implements Reworded {
  @Field(() => ID, { description: 'The statement.' })
  statementId!: string;

  @Field(() => String, { description: 'The text that they voted on or replied to.' })
  before!: string;

  @Field(() => String, {
    description: 'The text in the file. It equals `before` if only the stance has changed.',
  })
  after!: string;

  @Field(() => Boolean, { description: 'Whether it supported and now opposes, or the other way round.' })
  stanceChanged!: boolean;
}

@ObjectType({
  description:
    'What an import did, or on a dry run would do. Depending on the file, it counts statements, or concepts with their links and bundles, or events.',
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

  @Field(() => Int, { description: 'Gone from the file, and so from the graph. A result is retracted.' })
  removed!: number;

  @Field(() => Int, { description: 'The same as before.' })
  unchanged!: number;

  @Field(() => [String], { description: 'What was skipped or reshaped, with counts.' })
  notes!: string[];

  @Field(() => [ImportRewording], {
    description:
      'Statements whose text or stance the import changes, though others have voted on them or replied. Their votes and replies stay.',
  })
  reworded!: Reworded[];

  @Field(() => [ID], { description: 'The people in the file who are new to this space.' })
  newPersonIds!: string[];
}

@ArgsType()
class ImportArgs implements ImportRequest {
  @Field(() => String, {
    description: 'The text of the file, or its bytes with `base64`. Its format is detected.',
  })
  content!: string;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether `content` is bytes in Base64: an .xlsx workbook, or text in any encoding that is detected.',
  })
  base64?: boolean | null;

  @Field(() => String, {
    nullable: true,
    description: 'The encoding of those bytes, such as `windows-1250`, where it is detected wrongly.',
  })
  encoding?: string | null;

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

  @Field(() => ModalityEnum, {
    nullable: true,
    description: 'For results that name none. By default GRILL_RECALL.',
  })
  modality?: ReadingHints['modality'];

  @Field(() => Float, {
    nullable: true,
    description: `The percentage from which a mark is demonstrated, by default ${DEFAULT_PASS_MARK}. From half of it a mark is partial, and below that failed.`,
  })
  passMark?: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The maximum of marks that are plain numbers, where the sheet gives none.',
  })
  outOf?: number;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Retracts the results that this `documentId` had and no longer has, as data corrections. By default true for a markbook, and false for other events.',
  })
  replace?: boolean | null;
}

/** Node would skip what is not Base64, and make bytes of the rest. */
function bytesOf(base64: string): Uint8Array {
  if (/[^\w+/=\r\n-]/.test(base64))
    throw badInput('content', 'must be Base64, with nothing before it, since base64 is true');
  return Buffer.from(base64, 'base64');
}

@Resolver(() => DocumentImport)
export class ImportResolver {
  @Mutation(() => DocumentImport, {
    description:
      'Imports a debate, concepts or events, all or nothing. Importing it again keeps votes and what others have added. ' +
      "A contributor's debate is stored as their own work, and a moderator's as it is given.",
  })
  importDocument(
    @Ctx() context: RequestContext,
    @Args(() => ImportArgs) request: ImportArgs,
  ): Promise<ImportReport> {
    const content = request.base64 ? bytesOf(request.content) : request.content;
    if (Buffer.byteLength(content) > LIMITS.importBytes) throw limitExceeded('importBytes', 'content');
    return importDocument(context, Object.assign({}, request, { content }));
  }

  @FieldResolver(() => BeliefConnection, { description: "The document's beliefs as they are stored now." })
  beliefs(
    @Root() { documentId }: ImportReport,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) { first, after }: PageArgs,
  ): Promise<Page<StoredBelief>> {
    return readerOf(context).beliefs({ first, after, documentId, orderBy: 'NEWEST', basis: 'CONCLUSION' });
  }

  @FieldResolver(() => [DebateQuestion], { description: "The document's questions as they are stored now." })
  questions(@Root() { documentId }: ImportReport, @Ctx() context: RequestContext): Promise<StoredQuestion[]> {
    return readerOf(context).questions.ofDocument(documentId);
  }
}
