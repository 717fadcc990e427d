import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  ObjectType,
  Resolver,
  Root,
  type SubscribeResolverData,
  Subscription,
} from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import type { Serves } from '../../api/schema-helpers.js';
import type { Page } from '../../common/paging.js';
import { LifecycleEnum } from '../../debate/graphql/enums.js';
import { Argument, Belief } from '../../debate/graphql/fields.js';
import { Statement } from '../../debate/graphql/statement.js';
import type { StoredArgument, StoredBelief, StoredStatement } from '../../debate/nodes.js';
import { readerOf, type StoredScoreChange } from '../../debate/reader.js';
import { reasonAtStart } from '../../debate/scoring/lifecycle-info.js';
import { isDead, type Lifecycle } from '../../debate/scoring/lifecycle.js';
import { causeOf, summaryOf } from '../service/causes.js';
import { watchBelief } from '../service/watching.js';

@ObjectType({ description: 'How an argument came to be refuted or outdated.', simpleResolvers: true })
class Obituary {
  @Field(() => DateTime, { description: 'When.' })
  at!: Date;

  @Field(() => LifecycleEnum, { description: 'REFUTED or OUTDATED.' })
  lifecycle!: Lifecycle;

  @Field(() => String, { description: 'Why.' })
  reason!: string;

  @Field(() => [Statement], { description: 'The objections that refuted it, the strongest first, up to 20.' })
  killedBy!: () => Promise<StoredStatement[]>;

  @Field(() => Float, { description: 'Its ReasonRank while it still counted.' })
  lastReasonRank!: number;
}

@Resolver(() => Argument)
export class LifecycleResolver {
  @FieldResolver(() => DateTime, { description: 'When it entered its status.' })
  lifecycleSince(@Root() argument: StoredArgument): Date {
    return argument.lifecycleSince ?? argument.createdAt;
  }

  @FieldResolver(() => String, { description: 'Why it entered its status.' })
  lifecycleReason(@Root() argument: StoredArgument): string {
    return argument.lifecycleReason ?? reasonAtStart(argument.lifecycle);
  }

  @FieldResolver(() => Obituary, {
    nullable: true,
    description: 'Why it is refuted or outdated. Null if it is neither.',
  })
  obituary(@Root() argument: StoredArgument, @Ctx() context: RequestContext): Obituary | undefined {
    const { lifecycle, killedBy = [], lastReasonRank = argument.reasonRank } = argument;
    if (!isDead(lifecycle)) return undefined;
    const [at, reason] = [this.lifecycleSince(argument), this.lifecycleReason(argument)];
    return { at, lifecycle, reason, lastReasonRank, killedBy: () => readerOf(context).findMany(killedBy) };
  }
}

@ObjectType({
  description: "A belief's scores, after one of them moved by a whole point.",
  simpleResolvers: true,
})
class ScoreChange {
  @Field(() => DateTime, { description: 'When. Ageing is dated when it fell due.' })
  at!: Date;

  @Field(() => Float, {
    nullable: true,
    description: 'Its standing from then on. Null in entries that release 1.0.0 wrote.',
  })
  standing?: number;

  @Field(() => Float, { description: 'Its conclusion score from then on.' })
  conclusionScore!: number;

  @Field(() => Float, { description: 'Its strength from then on.' })
  strength!: number;
}

@Resolver(() => ScoreChange)
export class ScoreChangeResolver {
  @FieldResolver(() => String, { description: 'The move in words, and its cause where one change made it.' })
  summary(@Root() entry: StoredScoreChange, @Ctx() context: RequestContext): Promise<string> {
    return summaryOf(context, entry);
  }

  @FieldResolver(() => Statement, {
    nullable: true,
    description:
      'The statement that was added, voted on or otherwise changed, where one change made the move.',
  })
  causedBy(
    @Root() entry: StoredScoreChange,
    @Ctx() context: RequestContext,
  ): Promise<StoredStatement | undefined> {
    return causeOf(context, entry);
  }
}

export type ScoreChangeSource = Serves<StoredScoreChange, ScoreChange>;

const ScoreChangeConnection = connectionType('ScoreChange', () => ScoreChange);

@ObjectType({
  description: 'The state of a belief after something at or beneath it has changed.',
  simpleResolvers: true,
})
class BeliefUpdate {
  @Field(() => ID, { description: 'The id that was subscribed to.' })
  id!: string;

  @Field(() => Belief, { nullable: true, description: 'Null once it is deleted, or held and so hidden.' })
  belief?: Belief;
}

@Resolver(() => Belief)
export class BeliefHistoryResolver {
  @FieldResolver(() => ScoreChangeConnection, {
    description: 'How its scores have moved, the latest first, back to where they began.',
  })
  history(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<StoredScoreChange>> {
    return readerOf(context).scoreHistory(belief, page);
  }

  @Subscription(() => BeliefUpdate, {
    description: 'Follows a belief. A slow subscriber gets several changes as one update.',
    subscribe: ({ args, context }: SubscribeResolverData<unknown, { id: string }, RequestContext>) =>
      watchBelief(context, args.id),
  })
  beliefChanged(
    @Root() update: BeliefUpdate,
    @Arg('id', () => ID, { description: 'The belief.' }) id: string,
  ): BeliefUpdate {
    return { id, belief: update.belief };
  }
}
