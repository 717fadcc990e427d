import {
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime, Json } from '../../api/scalars.js';
import { enumType, type Serves } from '../../api/schema-helpers.js';
import type { Page } from '../../common/paging.js';
import type { ChangeKind } from '../../debate/log-entries.js';
import { type ChangesRequest, readerOf, type StoredChange } from '../../debate/reader.js';
import { Person } from '../../people/graphql/person.js';
import { findPerson } from '../../people/service/people.js';

const ChangeKindEnum = enumType<ChangeKind>(
  'DebateChangeKind',
  'What was done, and what `before` and `after` hold.',
  {
    CREATED: 'A statement was written. `after` is its input.',
    EDITED: 'A statement was edited. `before` and `after` have the fields that differ.',
    DELETED:
      'A statement was deleted. `before` is the statement. Each argument that went with it has an entry too.',
    LINKED: 'A link was made or changed. `after` is the link, and `before` the one that it replaced, if any.',
    UNLINKED: 'A link was removed. `before` is the link.',
    HELD: 'A statement was held. `before` and `after` have `held` and `reason`.',
    RELEASED: 'A hold was lifted. `before` and `after` have `held` and `reason`.',
    MERGED: '`before` is the duplicate, and `after` has `intoId`.',
    EVIDENCE_ADDED: '`after` is the evidence.',
    EVIDENCE_REMOVED: '`before` is the evidence.',
    IMPORTED:
      'A debate file changed something. `after` has `documentId` and the counts. If it changed the text or stance of a statement that others had voted on or replied to, there is also an EDITED or LINKED entry.',
    RESTORED: 'A deleted statement came back, with all that went with it.',
    OPINIONS_DISCARDED: "A person's votes, ratings and reviews were discarded. `after` has their `count`.",
    QUESTION_CREATED: '`after` has `text` and `optionIds`.',
    QUESTION_EDITED:
      '`before` and `after` have `text`, and `after` also has `addedOptionIds` and `removedOptionIds`.',
    QUESTION_DELETED: '`before` has `text`.',
    DECIDED: 'A decision was recorded. `after` has `id`, `chosenId`, `rationale` and `margin`.',
  },
);

@ObjectType({
  description: 'A write to a debate, other than a vote, a rating or a review.',
  simpleResolvers: true,
})
class DebateChange {
  @Field(() => DateTime, { description: 'When it was made.' })
  at!: Date;

  @Field(() => ChangeKindEnum, { description: 'What was done.' })
  kind!: ChangeKind;

  @Field(() => ID, {
    nullable: true,
    description:
      'The statement that was changed. For a link, this is the reason. Null for a change to no single statement, such as an import or a decision.',
  })
  statementId?: string;

  @Field(() => ID, { nullable: true, description: 'The question that was changed, if any.' })
  questionId?: string;
}

export type DebateChangeSource = Serves<StoredChange, DebateChange>;

const DebateChangeConnection = connectionType('DebateChange', () => DebateChange);

@ArgsType()
class ChangesArgs extends PageArgs implements ChangesRequest {
  @Field(() => ID, {
    nullable: true,
    description: 'Only those at or beneath this statement, of deleted ones too.',
  })
  within?: string | null;

  @Field(() => ID, { nullable: true, description: "Only this person's." })
  actorId?: string | null;

  @Field(() => DateTime, { nullable: true, description: 'Only those made at this instant or later.' })
  since?: string | null;
}

@Resolver(() => DebateChange)
export class ChangeResolver {
  @Query(() => DebateChangeConnection, { description: 'The log of changes, the latest first.' })
  debateChanges(
    @Ctx() context: RequestContext,
    @Args(() => ChangesArgs) request: ChangesArgs,
  ): Promise<Page<StoredChange>> {
    return readerOf(context).changes(request);
  }

  @FieldResolver(() => Person, { nullable: true, description: 'Who made it, unless they have been erased.' })
  actor(@Root() { actorId }: StoredChange, @Ctx() context: RequestContext): Promise<Person | undefined> {
    return findPerson(context, actorId);
  }

  @FieldResolver(() => Json, {
    nullable: true,
    description: 'The state before the change. Its shape depends on `kind`.',
  })
  before(@Root() { before = 'null' }: StoredChange): unknown {
    return JSON.parse(before);
  }

  @FieldResolver(() => Json, {
    nullable: true,
    description: 'The state after the change. Its shape depends on `kind`.',
  })
  after(@Root() { after = 'null' }: StoredChange): unknown {
    return JSON.parse(after);
  }
}
