import { Args, Ctx, Field, ID, ObjectType, Query, Resolver } from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import type { Page } from '../../common/paging.js';
import { listRestorable } from '../../debate/commands/restoring.js';
import type { Restorable } from '../../debate/reader.js';

@ObjectType({ description: 'A statement whose delete can still be undone.', simpleResolvers: true })
class DeletedStatement implements Restorable {
  @Field(() => ID, { description: 'Give it to `restoreStatement`.' })
  id!: string;

  @Field(() => String, { description: 'What it said.' })
  text!: string;

  @Field(() => DateTime, { description: 'When it was deleted.' })
  deletedAt!: Date;
}

const DeletedStatementConnection = connectionType('DeletedStatement', () => DeletedStatement);

@Resolver()
export class DeletedResolver {
  @Query(() => DeletedStatementConnection, {
    nullable: true,
    description:
      "The caller's deletes that can be undone, the latest first. A moderator gets everyone's. What went along with a statement is not listed.",
  })
  deletedStatements(
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<Restorable>> {
    return listRestorable(context, page);
  }
}
