import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, ID, Int, Query, Resolver, Root } from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import { HOW_MANY } from '../../api/schema-helpers.js';
import type { AllFields } from '../../common/all-fields.js';
import type { Page, PageRequest } from '../../common/paging.js';
import type { TrustLevel } from '../../concepts/core/records.js';
import { Concept, ConceptConnection } from '../../concepts/graphql/concept.js';
import { TrustLevelEnum } from '../../concepts/graphql/enums.js';
import { getConcept, getConcepts } from '../../concepts/service/lookup.js';
import { Person } from '../../people/graphql/person.js';
import type { TrustModel } from '../core/models.js';
import { readCalibration, readGates, type ReadinessRequest, readReadyToLearn } from '../service/guidance.js';
import { listAssessedConcepts, listLearners, listVerifications } from '../service/log.js';
import {
  type ConceptTrust,
  listTrusts,
  readDueForReview,
  readTrust,
  type TrustsRequest,
  type Viewpoint,
} from '../service/trusts.js';
import type { StoredVerification } from '../store/events.js';
import { TrustModelEnum } from './enums.js';
import { Readiness, TrustCalibration } from './guidance-types.js';
import { TrustConnection, TrustType } from './trust.js';
import { VerificationConnection } from './verification.js';

/** The options of a field that others get as null, with a FORBIDDEN error. */
export function privately(description: string): { nullable: true; description: string } {
  return { nullable: true, description: `${description} Private to the person, verifiers and admins.` };
}

@ArgsType()
class ModelArgs {
  @Field(() => TrustModelEnum, { defaultValue: 'CLASSIC', description: 'How events add up.' })
  model!: TrustModel;
}

@ArgsType()
class ViewpointArgs extends ModelArgs implements AllFields<Viewpoint, ViewpointArgs> {
  @Field(() => DateTime, { nullable: true, description: 'The instant, past or future. By default now.' })
  at?: unknown;
}

@ArgsType()
class TrustsArgs
  extends ViewpointArgs
  implements AllFields<Omit<TrustsRequest, keyof PageRequest>, TrustsArgs>
{
  @Field(() => [ID], { nullable: true, description: 'These concepts, in this order.' })
  conceptIds?: string[] | null;

  @Field(() => TrustLevelEnum, { nullable: true, description: 'Only those at this level.' })
  level?: TrustLevel | null;
}

@ArgsType()
class ReadinessArgs extends ModelArgs implements AllFields<ReadinessRequest, ReadinessArgs> {
  @Field(() => String, { nullable: true, description: 'The name of a bundle.' })
  bundle?: string | null;

  @Field(() => ID, {
    nullable: true,
    description: 'Or a concept, each of whose direct prerequisites must be verified or inferred.',
  })
  conceptId?: string | null;
}

@ArgsType()
class SearchArgs extends PageArgs {
  @Field(() => String, {
    nullable: true,
    description: 'Only those whose name or id has each of these words, whatever its case and accents.',
  })
  search?: string | null;
}

const LearnerConnection = connectionType('Learner', () => Person);

@Resolver(() => Person)
export class PersonTrustResolver {
  @Query(() => LearnerConnection, {
    nullable: true,
    description: 'The people who have results that count, by name. For verifiers.',
  })
  learners(
    @Ctx() context: RequestContext,
    @Args(() => SearchArgs) { first, after, search }: SearchArgs,
  ): Promise<Page<Person>> {
    return listLearners(context, search ?? '', { first, after });
  }

  @Query(() => ConceptConnection, {
    nullable: true,
    description:
      "The concepts on which someone has a result that counts, by name: a class's topics. For verifiers.",
  })
  assessedConcepts(
    @Ctx() context: RequestContext,
    @Args(() => SearchArgs) { first, after, search }: SearchArgs,
  ): Promise<Page<Concept>> {
    return listAssessedConcepts(context, search ?? '', { first, after });
  }

  @FieldResolver(
    () => [Concept],
    privately(
      'What to learn next: those of the concepts that they have yet to show, and whose direct prerequisites they have shown. ' +
        'A concept is shown if its latest result is demonstrated. A prerequisite that has no result, and is not among these concepts, is taken as known.',
    ),
  )
  async readyToLearn(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Arg('conceptIds', () => [ID], { description: "The concepts to choose from, such as a class's topics." })
    conceptIds: string[],
  ): Promise<Concept[]> {
    return getConcepts(context, await readReadyToLearn(context, id, conceptIds));
  }

  @FieldResolver(() => TrustType, privately('Their trust on one concept.'))
  trust(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Arg('conceptId', () => ID, { description: 'The concept.' }) conceptId: string,
    @Args(() => ViewpointArgs) viewpoint: ViewpointArgs,
  ): Promise<ConceptTrust> {
    return readTrust(context, id, conceptId, viewpoint);
  }

  @FieldResolver(
    () => TrustConnection,
    privately(
      'Their trust on the given concepts. By default, on all that they were tested on or that their results spread to.',
    ),
  )
  trusts(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Args(() => TrustsArgs) { conceptIds, level, at, model }: TrustsArgs,
    @Args(() => PageArgs) { first, after }: PageArgs,
  ): Promise<Page<ConceptTrust>> {
    return listTrusts(context, id, { conceptIds, level, at, model, first, after });
  }

  @FieldResolver(() => [TrustType], privately('What they have lost most confidence on through decay.'))
  dueForReview(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Args(() => ModelArgs) { model }: ModelArgs,
    @Arg('first', () => Int, { defaultValue: 10, description: HOW_MANY })
    first: number,
  ): Promise<ConceptTrust[]> {
    return readDueForReview(context, id, model, first);
  }

  @FieldResolver(
    () => VerificationConnection,
    privately('Their events, retracted ones too, the latest first.'),
  )
  verifications(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<StoredVerification>> {
    return listVerifications(context, id, page);
  }

  @FieldResolver(() => Readiness, privately('Whether they meet a bundle, or are ready to learn a concept.'))
  async readiness(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Args(() => ReadinessArgs) request: ReadinessArgs,
  ): Promise<Readiness> {
    const gates = await readGates(context, id, request);
    return {
      ready: gates.every(({ passed }) => passed),
      gates: gates.map((gate) => ({ ...gate, concept: () => getConcept(context, gate.conceptId) })),
    };
  }

  @FieldResolver(() => TrustCalibration, privately('How well their trust has foretold their results.'))
  calibration(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Args(() => ModelArgs) { model }: ModelArgs,
  ): Promise<TrustCalibration> {
    return readCalibration(context, id, model);
  }
}
