import { Arg, Args, ArgsType, Ctx, Field, ID, Mutation, Query, Resolver } from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import type { Page } from '../../common/paging.js';
import { Statement } from '../../debate/graphql/statement.js';
import type { StoredStatement } from '../../debate/nodes.js';
import { readerOf, type StatementsRequest } from '../../debate/reader.js';
import { erasePerson, holdStatement, mergeStatements } from '../service/moderation.js';

const StatementConnection = connectionType('Statement', () => Statement);

@ArgsType()
class StatementsArgs extends PageArgs implements StatementsRequest {
  @Field(() => Boolean, {
    nullable: true,
    description: "Only those that are held, or only the others. `true` is the moderators' queue.",
  })
  held?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those that are held along with a statement above them, or only the others.',
  })
  heldAlong?: boolean | null;

  @Field(() => ID, { nullable: true, description: "Only this person's." })
  authorId?: string | null;

  @Field(() => ID, { nullable: true, description: 'Only this statement and those beneath it.' })
  within?: string | null;
}

@Resolver()
export class ModerationResolver {
  @Query(() => StatementConnection, { description: 'Beliefs and arguments, the newest first.' })
  statements(
    @Ctx() context: RequestContext,
    @Args(() => StatementsArgs) request: StatementsArgs,
  ): Promise<Page<StoredStatement>> {
    return readerOf(context).statements(request);
  }

  @Mutation(() => Statement, {
    description: 'Hides a statement and takes it out of all other scores, or releases it.',
  })
  async holdStatement(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The statement.' }) id: string,
    @Arg('held', () => Boolean, { description: 'Whether it is to be held.' }) held: boolean,
    @Arg('reason', () => String, {
      nullable: true,
      description: 'Why. Its author sees this, and after a release anyone does, in the log.',
    })
    reason: string | null,
    @Arg('beneath', () => Boolean, {
      nullable: true,
      description:
        'Also holds the arguments that reach a belief only through it. Otherwise they can still be found. A release frees them too.',
    })
    beneath: boolean | null,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await holdStatement(context, { id, held, reason, beneath }));
  }

  @Mutation(() => Statement, {
    description:
      "Deletes a duplicate, and moves its links, evidence and votes to another statement of the same kind. The duplicate's id then refers to that statement.",
  })
  async mergeStatements(
    @Ctx() context: RequestContext,
    @Arg('duplicateId', () => ID, { description: 'The statement that goes.' }) duplicateId: string,
    @Arg('intoId', () => ID, {
      description: "The statement that stays. Where both have a person's vote or rating, this one's is kept.",
    })
    intoId: string,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await mergeStatements(context, { duplicateId, intoId }));
  }

  @Mutation(() => ID, {
    description:
      "Removes a person's name, events, votes, ratings and reviews. Their statements and changes stay, with no author.",
  })
  erasePerson(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The person.' }) id: string,
  ): Promise<string> {
    return erasePerson(context, id);
  }
}
