import {
  Arg,
  Args,
  Ctx,
  Directive,
  Field,
  FieldResolver,
  Float,
  ID,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import type { Page } from '../../common/paging.js';
import type { Receipt } from '../../receipts/core/wire.js';
import { TrustReceipt } from '../../receipts/graphql/types.js';
import { findReceiptOf } from '../../receipts/service/receipts.js';
import type { EvidenceReview, VoteDirection } from '../model/records.js';
import { healthOf } from '../scoring/health.js';
import type { Lifecycle } from '../scoring/lifecycle.js';
import { findArgument, getStatement, listEvidence, viewersReview, viewersVote } from '../service/reading.js';
import {
  conditionsOf,
  impactsOf,
  type StoredArgument,
  type StoredEvidence,
  type StoredStatement,
} from '../store/nodes.js';
import {
  EvidenceReviewEnum,
  LifecycleEnum,
  type StakeholderEffect,
  StakeholderEffectEnum,
  VoteDirectionEnum,
} from './enums.js';
import { ArgumentHealth, ReasonRankFactors } from './score-types.js';
import { Statement } from './statement.js';

@Directive('@key(fields: "id")')
@ObjectType({ implements: Statement, description: 'A reason that someone gives.', simpleResolvers: true })
export class Argument {
  @Field(() => Float, { description: 'How good it is, from 0 to 100: the weighted sum of its `factors`.' })
  reasonRank!: number;

  @Field(() => Float, {
    description: 'Its ReasonRank, scaled by its lifecycle status. What it bears on sees this.',
  })
  weightedScore!: number;

  @Field(() => Int, {
    description:
      'Its up votes or, if that is more, how many people verified its most verified source. An argument that a person wrote counts in a standing only as far as others back it.',
  })
  backers!: number;

  @Field(() => LifecycleEnum, { description: 'Its status.' })
  lifecycle!: Lifecycle;

  @Field(() => Float, {
    description: 'How sound its logic is, from 0 to 100: as given, or from its ratings.',
  })
  coherence!: number;

  @Field(() => Float, {
    description: 'How directly it bears on its target, from 0 to 100: as given, or from its ratings.',
  })
  linkage!: number;

  @Field(() => Float, { description: 'How much it matters, from 0 to 100: as given, or from its ratings.' })
  importance!: number;

  @Field(() => Float, { nullable: true, description: 'Its validity where none of its conditions holds.' })
  otherwiseValidity?: number;
}

@ObjectType({ description: 'A circumstance on which an argument depends.', simpleResolvers: true })
class ArgumentCondition {
  @Field(() => String, { description: 'The circumstance.' })
  text!: string;

  @Field(() => Float, { description: 'How valid the argument is where it holds, from 0 to 100.' })
  validity!: number;
}

@ObjectType({ description: 'What is at stake for someone.', simpleResolvers: true })
class StakeholderImpact {
  @Field(() => String, { description: 'Who is affected.' })
  stakeholder!: string;

  @Field(() => Float, { description: 'From -10, great harm, to 10, great benefit.' })
  magnitude!: number;

  @Field(() => StakeholderEffectEnum, { description: 'The sign of the magnitude.' })
  effect!: StakeholderEffect;
}

@ObjectType({ description: 'The votes on an argument, one a person.', simpleResolvers: true })
class VoteTally {
  @Field(() => Int, { description: 'How many voted up.' })
  up!: number;

  @Field(() => Int, { description: 'How many voted down.' })
  down!: number;

  @Field(() => VoteDirectionEnum, { nullable: true, description: "The caller's own vote." })
  mine!: () => Promise<VoteDirection | undefined>;
}

@ObjectType({ description: 'A source that backs an argument.', simpleResolvers: true })
export class Evidence {
  @Field(() => ID, { description: 'Unique among all evidence.' })
  id!: string;

  @Field(() => String, { description: 'What the source is.' })
  title!: string;

  @Field(() => String, { nullable: true, description: 'Where to find it.' })
  url?: string;

  @Field(() => Float, {
    description: 'How good a source it is, from 0 to 100: as given, or from its ratings.',
  })
  quality!: number;

  @Field(() => DateTime, { nullable: true, description: 'When it appeared.' })
  publishedAt?: Date;

  @Field(() => Int, { description: 'How many people have verified it.' })
  verified!: number;

  @Field(() => Int, { description: 'How many people have disputed it.' })
  disputed!: number;

  @Field(() => Float, {
    description: '50, and 10 more for each who verified it or less for each who disputed it.',
  })
  credibility!: number;

  @Field(() => Boolean, {
    description:
      'Whether it repeats an earlier source of its argument, by URL or, if it has none, by title. It then counts in no score.',
  })
  repeated!: boolean;
}

const EvidenceConnection = connectionType('Evidence', () => Evidence);

@Resolver(() => Argument)
export class ArgumentResolver {
  @Query(() => Argument, { nullable: true, description: 'The argument with this id.' })
  argument(
    @Ctx('context') context: RequestContext,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<StoredArgument | undefined> {
    return findArgument(context, id);
  }

  @FieldResolver(() => ReasonRankFactors, { description: 'What its ReasonRank is made of.' })
  factors(@Root() argument: StoredArgument): ReasonRankFactors {
    return argument;
  }

  @FieldResolver(() => ArgumentHealth, { description: 'What it is worth on its own, as of now.' })
  health(@Root() argument: StoredArgument, @Ctx('context') context: RequestContext): ArgumentHealth {
    return healthOf(argument, context.view.now);
  }

  @FieldResolver(() => [String], { description: 'The fallacies that it is flagged with.' })
  fallacies(@Root() { fallacies = [] }: StoredArgument): string[] {
    return fallacies;
  }

  @FieldResolver(() => [ArgumentCondition], { description: 'The circumstances on which it depends.' })
  conditions(@Root() argument: StoredArgument): ArgumentCondition[] {
    return conditionsOf(argument);
  }

  @FieldResolver(() => [StakeholderImpact], { description: 'Who stands to gain or lose.' })
  stakeholderImpacts(@Root() argument: StoredArgument): StakeholderImpact[] {
    return impactsOf(argument).map(({ stakeholder, magnitude }) => ({
      stakeholder,
      magnitude,
      effect: magnitude > 0 ? 'BENEFITS' : magnitude < 0 ? 'HARMED' : 'NEUTRAL',
    }));
  }

  @FieldResolver(() => EvidenceConnection, {
    description: 'Its evidence, in the order in which it was added.',
  })
  evidence(
    @Root() { id }: StoredArgument,
    @Ctx('context') context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<StoredEvidence>> {
    return listEvidence(context, id, page);
  }

  @FieldResolver(() => TrustReceipt, {
    nullable: true,
    description: 'The receipt that it came with, until its text is edited.',
  })
  receipt(
    @Root() { id }: StoredArgument,
    @Ctx('context') context: RequestContext,
  ): Promise<Receipt | undefined> {
    return findReceiptOf(context, id);
  }

  @FieldResolver(() => VoteTally, { description: 'How people voted on it.' })
  votes(
    @Root() { id, upVotes, downVotes }: StoredArgument,
    @Ctx('context') context: RequestContext,
  ): VoteTally {
    return { up: upVotes, down: downVotes, mine: () => viewersVote(context, id) };
  }
}

@Resolver(() => Evidence)
export class EvidenceResolver {
  @FieldResolver(() => Argument, { description: 'The argument that it backs.' })
  argument(
    @Root() { argumentId }: StoredEvidence,
    @Ctx('context') context: RequestContext,
  ): Promise<StoredStatement> {
    return getStatement(context, argumentId);
  }

  @FieldResolver(() => EvidenceReviewEnum, { nullable: true, description: "The caller's own review." })
  myReview(
    @Root() { id }: StoredEvidence,
    @Ctx('context') context: RequestContext,
  ): Promise<EvidenceReview | undefined> {
    return viewersReview(context, id);
  }
}
