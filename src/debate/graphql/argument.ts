import {
  Arg,
  Args,
  Ctx,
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
import { PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import type { Declares } from '../../api/schema-helpers.js';
import type { Page } from '../../common/paging.js';
import { Person } from '../../people/graphql/person.js';
import { findPerson } from '../../people/service/people.js';
import type { Receipt } from '../../receipts/core/wire.js';
import { TrustReceipt } from '../../receipts/graphql/types.js';
import { findReceiptOf } from '../../receipts/service/receipts.js';
import { mayRemoveEvidence } from '../commands/rules.js';
import type { ARGUMENT_FIELDS } from '../model/fields.js';
import type { EvidenceReview, VoteDirection } from '../model/records.js';
import { fieldOf, type StoredArgument, type StoredEvidence, type StoredStatement } from '../nodes.js';
import { readerOf } from '../reader.js';
import { healthOf } from '../scoring/health.js';
import {
  EvidenceReviewEnum,
  type StakeholderEffect,
  StakeholderEffectEnum,
  VoteDirectionEnum,
} from './enums.js';
import { Evidence, EvidenceConnection } from './evidence.js';
import { Argument } from './fields.js';
import { ArgumentHealth, ReasonRankFactors } from './score-types.js';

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

@ObjectType({
  description:
    "One person's ratings of an argument, each from 0 to 100. One that they have not given is null.",
  simpleResolvers: true,
})
class ArgumentRatings {
  @Field(() => Float, { nullable: true, description: 'How sound its logic is.' })
  coherence?: number;

  @Field(() => Float, { nullable: true, description: 'How directly it bears on its target.' })
  linkage?: number;

  @Field(() => Float, { nullable: true, description: 'How much it matters.' })
  importance?: number;
}

@Resolver(() => Argument)
export class ArgumentResolver {
  @Query(() => Argument, { nullable: true, description: 'The argument with this id.' })
  argument(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<StoredArgument | undefined> {
    return readerOf(context).findArgument(id);
  }

  @FieldResolver(() => ReasonRankFactors, { description: 'What its ReasonRank is made of.' })
  factors(@Root() argument: StoredArgument): ReasonRankFactors {
    return argument;
  }

  @FieldResolver(() => ArgumentHealth, {
    description: 'Its quality today, apart from its reasons. It tells the author what to improve.',
  })
  health(@Root() argument: StoredArgument, @Ctx() context: RequestContext): ArgumentHealth {
    return healthOf(argument, context.view.now);
  }

  @FieldResolver(() => Boolean, { description: 'Whether someone with the role `agent` wrote it.' })
  byAgent(@Root() { byAgent = false }: StoredArgument): boolean {
    return byAgent;
  }

  @FieldResolver(() => [String], { description: 'The fallacies that it is flagged with.' })
  fallacies(@Root() { fallacies = [] }: StoredArgument): string[] {
    return fallacies;
  }

  @FieldResolver(() => [ArgumentCondition], { description: 'The circumstances on which it depends.' })
  conditions(@Root() argument: StoredArgument): ArgumentCondition[] {
    return fieldOf(argument, 'conditions') ?? [];
  }

  @FieldResolver(() => [StakeholderImpact], { description: 'Who stands to gain or lose.' })
  stakeholderImpacts(@Root() argument: StoredArgument): StakeholderImpact[] {
    return (fieldOf(argument, 'stakeholderImpacts') ?? []).map(({ stakeholder, magnitude }) => ({
      stakeholder,
      magnitude,
      effect: magnitude > 0 ? 'BENEFITS' : magnitude < 0 ? 'HARMED' : 'NEUTRAL',
    }));
  }

  @FieldResolver(() => EvidenceConnection, {
    description: 'Its evidence, in the order in which it was added.',
  })
  evidence(
    @Root() argument: StoredArgument,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<StoredEvidence>> {
    return readerOf(context).evidence(argument, page);
  }

  @FieldResolver(() => TrustReceipt, {
    nullable: true,
    description: 'The receipt that it came with, until its text is edited.',
  })
  receipt(@Root() { id }: StoredArgument, @Ctx() context: RequestContext): Promise<Receipt | undefined> {
    return findReceiptOf(context, id);
  }

  @FieldResolver(() => VoteTally, { description: 'How people voted on it.' })
  votes(@Root() argument: StoredArgument, @Ctx() context: RequestContext): VoteTally {
    return {
      up: argument.upVotes,
      down: argument.downVotes,
      mine: () => readerOf(context).viewersVote(argument),
    };
  }

  @FieldResolver(() => ArgumentRatings, { description: "The caller's own ratings." })
  myRatings(@Root() argument: StoredArgument, @Ctx() context: RequestContext): Promise<ArgumentRatings> {
    return readerOf(context).viewersRatings(argument);
  }
}

export type ServedArgumentField = Declares<Argument & ArgumentResolver, keyof typeof ARGUMENT_FIELDS>;

@Resolver(() => Evidence)
export class EvidenceResolver {
  @FieldResolver(() => Argument, { description: 'The argument that it backs.' })
  argument(@Root() evidence: StoredEvidence, @Ctx() context: RequestContext): Promise<StoredStatement> {
    return readerOf(context).argumentOf(evidence);
  }

  @FieldResolver(() => EvidenceReviewEnum, { nullable: true, description: "The caller's own review." })
  myReview(
    @Root() evidence: StoredEvidence,
    @Ctx() context: RequestContext,
  ): Promise<EvidenceReview | undefined> {
    return readerOf(context).viewersReview(evidence);
  }

  @FieldResolver(() => Float, { nullable: true, description: "The caller's own rating of its quality." })
  myQuality(@Root() evidence: StoredEvidence, @Ctx() context: RequestContext): Promise<number | undefined> {
    return readerOf(context).viewersQuality(evidence);
  }

  @FieldResolver(() => Boolean, { description: 'Whether the caller may remove it.' })
  viewerCanRemove(@Root() evidence: StoredEvidence, @Ctx() context: RequestContext): Promise<boolean> {
    return mayRemoveEvidence(readerOf(context), context.viewer, evidence);
  }

  @FieldResolver(() => Person, {
    nullable: true,
    description: 'Who added it. Imported evidence may have nobody.',
  })
  author(@Root() { authorId }: StoredEvidence, @Ctx() context: RequestContext): Promise<Person | undefined> {
    return findPerson(context, authorId);
  }
}
