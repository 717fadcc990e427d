import { Arg, Args, ArgsType, Ctx, Field, Float, ID, Mutation, Resolver } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { LIMITS } from '../../common/limits.js';
import type { ReceiptSigner } from '../../receipts/service/signer.js';
import { addEvidence, removeEvidence } from '../commands/evidence.js';
import { linkStatements, unlinkStatements } from '../commands/links.js';
import { rateArgument, reviewEvidence, voteOnArgument } from '../commands/opinions.js';
import { restoreStatement } from '../commands/restoring.js';
import {
  createArgument,
  createBelief,
  deleteStatement,
  recalculateBelief,
  updateStatement,
} from '../commands/statements.js';
import type { EvidenceReview, Stance, VoteDirection } from '../model/records.js';
import type { StoredEvidence, StoredStatement } from '../nodes.js';
import { readerOf } from '../reader.js';
import { EvidenceReviewEnum, StanceEnum, VoteDirectionEnum } from './enums.js';
import { Evidence, EvidenceInput } from './evidence.js';
import { Argument, ArgumentInput, Belief, BeliefInput, StatementChanges } from './fields.js';
import { Statement } from './statement.js';

@ArgsType()
class EndsArgs {
  @Field(() => ID, { description: 'The reason.' })
  fromId!: string;

  @Field(() => ID, { description: 'What it bears on.' })
  toId!: string;
}

@ArgsType()
class LinkArgs extends EndsArgs {
  @Field(() => StanceEnum, { description: 'How it bears on it.' })
  stance!: Stance;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether the reason is a premise of the argument that it supports. Left out, a link keeps its flag. To change it, you must be allowed to edit that argument.',
  })
  premise?: boolean;
}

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
export class DebateMutations {
  @Mutation(() => Belief, { description: 'Puts a claim up for debate.' })
  async createBelief(
    @Ctx() context: RequestContext,
    @Arg('input', () => BeliefInput, { description: 'The belief.' }) input: BeliefInput,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await createBelief(context, input));
  }

  @Mutation(() => Argument, { description: 'Gives a reason for or against a statement.' })
  async createArgument(
    @Ctx() context: RequestContext,
    @Arg('input', () => ArgumentInput, { description: 'The argument.' }) input: ArgumentInput,
    @Ctx('signer') signer: ReceiptSigner,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await createArgument(context, input, signer));
  }

  @Mutation(() => Statement, {
    description:
      "Edits a statement. Its author may, until someone else has voted on it or built on it. A belief's author may change its title after that too.",
  })
  async updateStatement(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The statement.' }) id: string,
    @Arg('input', () => StatementChanges, { description: 'The changes.' }) input: StatementChanges,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await updateStatement(context, id, input));
  }

  @Mutation(() => ID, {
    description:
      'Deletes a statement, and the arguments that then reach no belief. `restoreStatement` undoes it.',
  })
  deleteStatement(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The statement.' }) id: string,
  ): Promise<string> {
    return deleteStatement(context, id);
  }

  @Mutation(() => Statement, {
    description: `Brings back a deleted statement with all that went with it, within ${LIMITS.restoreDays} days. For whoever deleted it, and for moderators.`,
  })
  async restoreStatement(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The id that it had.' }) id: string,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await restoreStatement(context, id));
  }

  @Mutation(() => Statement, {
    description:
      'Makes one statement a reason for another, and returns the target. If the two are already linked, this changes the link. ' +
      "A contributor's new link is unconfirmed until a moderator makes it again with the same stance.",
  })
  async linkStatements(
    @Ctx() context: RequestContext,
    @Args(() => LinkArgs) link: LinkArgs,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await linkStatements(context, link));
  }

  @Mutation(() => Statement, {
    description: "Removes a link, unless an argument would then reach no belief. Returns the link's target.",
  })
  async unlinkStatements(
    @Ctx() context: RequestContext,
    @Args(() => EndsArgs) ends: EndsArgs,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await unlinkStatements(context, ends));
  }

  @Mutation(() => Belief, {
    description:
      'Scores a belief and all beneath it from scratch. This is needed only after an edit by hand in Neo4j.',
  })
  async recalculateBelief(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The belief.' }) id: string,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await recalculateBelief(context, id));
  }

  @Mutation(() => Evidence, {
    description:
      "Backs anyone's argument with a source. An agent may back only its own, until someone else votes on it, replies or holds it.",
  })
  async addEvidence(
    @Ctx() context: RequestContext,
    @Arg('argumentId', () => ID, { description: 'The argument.' }) argumentId: string,
    @Arg('input', () => EvidenceInput, { description: 'The source.' }) input: EvidenceInput,
  ): Promise<StoredEvidence> {
    return readerOf(context).getEvidence(await addEvidence(context, argumentId, input));
  }

  @Mutation(() => Argument, { description: 'Removes evidence, and returns the argument that it backed.' })
  async removeEvidence(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The evidence.' }) id: string,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await removeEvidence(context, id));
  }

  @Mutation(() => Evidence, {
    description:
      'Reviews or rates evidence. A null withdraws that part, and leaving out both withdraws both.',
  })
  async reviewEvidence(
    @Ctx() context: RequestContext,
    @Args(() => ReviewArgs) review: ReviewArgs,
  ): Promise<StoredEvidence> {
    return readerOf(context).getEvidence(await reviewEvidence(context, review));
  }

  @Mutation(() => Argument, { description: 'Casts your one vote on an argument, or changes it.' })
  async voteOnArgument(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The argument.' }) id: string,
    @Arg('direction', () => VoteDirectionEnum, {
      nullable: true,
      description: 'Your vote. Null withdraws it.',
    })
    direction: VoteDirection | null,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await voteOnArgument(context, { id, direction }));
  }

  @Mutation(() => Argument, {
    description:
      "Rates an argument. A null withdraws that rating. A moderator's figure overrides all ratings.",
  })
  async rateArgument(
    @Ctx() context: RequestContext,
    @Args(() => RatingArgs) rating: RatingArgs,
  ): Promise<StoredStatement> {
    return readerOf(context).get(await rateArgument(context, rating));
  }
}
