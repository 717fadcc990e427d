import { Arg, Args, Ctx, FieldResolver, ID, Int, Mutation, ObjectType, Resolver, Root } from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import type { Page } from '../../common/paging.js';
import { Argument } from '../../debate/graphql/fields.js';
import type { StoredStatement } from '../../debate/nodes.js';
import { readerOf, type StoredOpinion } from '../../debate/reader.js';
import { Person } from '../../people/graphql/person.js';
import { describeOpinion, discardOpinions, opinionsOf } from '../service/opinions.js';

@ObjectType({ description: 'One vote, rating or review.', simpleResolvers: true })
class StatementOpinion {
  argumentId!: string;
}

const OpinionConnection = connectionType('Opinion', () => StatementOpinion);

@Resolver(() => StatementOpinion)
export class OpinionResolver {
  @FieldResolver(() => Argument, {
    description: 'The argument that it is about, or whose source it is about.',
  })
  argument(@Root() { argumentId }: StoredOpinion, @Ctx() context: RequestContext): Promise<StoredStatement> {
    return readerOf(context).get(argumentId);
  }

  @FieldResolver(() => String, { description: 'What it says, such as "Voted up."' })
  summary(@Root() opinion: StoredOpinion): string {
    return describeOpinion(opinion);
  }
}

@Resolver(() => Person)
export class PersonOpinionsResolver {
  @FieldResolver(() => OpinionConnection, {
    nullable: true,
    description:
      "Their votes, ratings and reviews, in the order of the arguments' ids. For themselves and for admins.",
  })
  opinions(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<StoredOpinion>> {
    return opinionsOf(context, id, page);
  }

  @Mutation(() => Int, {
    description:
      "Removes all of a person's votes, ratings and reviews for good, and returns how many. What they wrote stays.",
  })
  discardOpinions(
    @Ctx() context: RequestContext,
    @Arg('personId', () => ID, { description: 'The person.' }) personId: string,
  ): Promise<number> {
    return discardOpinions(context, personId);
  }
}
