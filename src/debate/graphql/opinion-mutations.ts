import { Arg, Args, ArgsType, Ctx, Field, Float, ID, Mutation, Resolver } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import type { EvidenceReview, VoteDirection } from '../model/records.js';
import { addEvidence, removeEvidence } from '../service/evidence.js';
import { rateArgument, reviewEvidence, voteOnArgument } from '../service/opinions.js';
import { getEvidence, getStatement } from '../service/reading.js';
import type { StoredEvidence, StoredStatement } from '../store/nodes.js';
import { Argument, Evidence } from './argument.js';
import { EvidenceReviewEnum, VoteDirectionEnum } from './enums.js';
import { EvidenceInput } from './inputs.js';

@ArgsType()
class ReviewArgs {
  @Field(() => ID, { description: 'The evidence.' })
  id!: string;

  @Field(() => EvidenceReviewEnum, { nullable: true, description: 'What you found.' })
  review?: EvidenceReview;

  @Field(() => Float, { nullable: true, description: 'How good a source it is, from 0 to 100.' })
  quality?: number;
}

@ArgsType()
class RatingArgs {
  @Field(() => ID, { description: 'The argument.' })
  id!: string;

  @Field(() => Float, { nullable: true, description: 'How sound its logic is, from 0 to 100.' })
  coherence?: number;

  @Field(() => Float, { nullable: true, description: 'How directly it bears on its target, from 0 to 100.' })
  linkage?: number;

  @Field(() => Float, { nullable: true, description: 'How much it matters, from 0 to 100.' })
  importance?: number;
}

@Resolver()
export class OpinionMutations {
  @Mutation(() => Evidence, { description: "Backs anyone's argument with a source." })
  async addEvidence(
    @Ctx('context') context: RequestContext,
    @Arg('argumentId', () => ID, { description: 'The argument.' }) argumentId: string,
    @Arg('input', () => EvidenceInput, { description: 'The source.' }) input: EvidenceInput,
  ): Promise<StoredEvidence> {
    return getEvidence(context, await addEvidence(context, argumentId, input));
  }

  @Mutation(() => Argument, { description: 'Removes evidence, and returns the argument that it backed.' })
  async removeEvidence(
    @Ctx('context') context: RequestContext,
    @Arg('id', () => ID, { description: 'The evidence.' }) id: string,
  ): Promise<StoredStatement> {
    return getStatement(context, await removeEvidence(context, id));
  }

  @Mutation(() => Evidence, {
    description:
      'Reviews or rates evidence. A null withdraws that part, and leaving out both withdraws both.',
  })
  async reviewEvidence(
    @Ctx('context') context: RequestContext,
    @Args(() => ReviewArgs) review: ReviewArgs,
  ): Promise<StoredEvidence> {
    return getEvidence(context, await reviewEvidence(context, review));
  }

  @Mutation(() => Argument, { description: 'Casts your one vote on an argument, or changes it.' })
  async voteOnArgument(
    @Ctx('context') context: RequestContext,
    @Arg('id', () => ID, { description: 'The argument.' }) id: string,
    @Arg('direction', () => VoteDirectionEnum, {
      nullable: true,
      description: 'Your vote. Null withdraws it.',
    })
    direction: VoteDirection | null,
  ): Promise<StoredStatement> {
    return getStatement(context, await voteOnArgument(context, id, direction ?? undefined));
  }

  @Mutation(() => Argument, {
    description: "Rates an argument. A null withdraws that rating. A moderator's figure stands as given.",
  })
  async rateArgument(
    @Ctx('context') context: RequestContext,
    @Args(() => RatingArgs) rating: RatingArgs,
  ): Promise<StoredStatement> {
    return getStatement(context, await rateArgument(context, rating));
  }
}
