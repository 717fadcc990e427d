import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  Mutation,
  ObjectType,
  Resolver,
  Root,
} from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import type { AllFields } from '../../common/all-fields.js';
import type { Page } from '../../common/paging.js';
import type { TrustLevel } from '../../concepts/core/records.js';
import { Concept } from '../../concepts/graphql/concept.js';
import { TrustLevelEnum } from '../../concepts/graphql/enums.js';
import { getConcept, getConcepts } from '../../concepts/service/lookup.js';
import type { VerificationResult } from '../core/events.js';
import { assessSelf } from '../service/log.js';
import { type ConceptTrust, listEventsBehind, readTrust } from '../service/trusts.js';
import type { StoredVerification } from '../store/events.js';
import { VerificationResultEnum } from './enums.js';
import { VerificationConnection } from './verification.js';

@ObjectType('Trust', {
  description: 'How well a person is known to understand a concept.',
  simpleResolvers: true,
})
export class TrustType implements AllFields<Omit<ConceptTrust, 'id' | 'clock' | 'provenance'>, TrustType> {
  @Field(() => TrustLevelEnum, { description: 'What kind of evidence there is.' })
  level!: TrustLevel;

  @Field(() => Float, { description: 'How strong the evidence is, from 0 to 1, ignoring its age.' })
  confidence!: number;

  @Field(() => Float, {
    description: 'The confidence, reduced by the time since the last event. This is the figure to act on.',
  })
  decayedConfidence!: number;

  @Field(() => VerificationResultEnum, {
    nullable: true,
    description:
      'How their last test on this very concept went. The level alone does not tell a failure from no test.',
  })
  latestResult?: VerificationResult;

  @Field(() => Float, {
    nullable: true,
    description: 'Their latest self-assessment minus the decayed confidence. Null if they have made none.',
  })
  calibrationGap!: ConceptTrust['calibrationGap'];
}

export const TrustConnection = connectionType('Trust', () => TrustType);

@Resolver(() => TrustType)
export class TrustResolver {
  @Mutation(() => TrustType, {
    description:
      "Records the caller's estimate of how well they understand a concept. It does not change their trust.",
  })
  async assessSelf(
    @Ctx() context: RequestContext,
    @Arg('conceptId', () => ID, { description: 'The concept.' }) conceptId: string,
    @Arg('confidence', () => Float, { description: 'From 0 to 1.' }) confidence: number,
  ): Promise<ConceptTrust> {
    return readTrust(context, await assessSelf(context, { conceptId, confidence }), conceptId, {
      model: 'CLASSIC',
    });
  }

  @FieldResolver(() => Concept, { description: 'The concept.' })
  concept(@Root() { id }: ConceptTrust, @Ctx() context: RequestContext): Promise<Concept> {
    return getConcept(context, id);
  }

  @FieldResolver(() => DateTime, {
    nullable: true,
    description:
      'Decay counts from here: its last own event or, with none, the one that it was inferred from.',
  })
  lastEventAt(@Root() { clock }: ConceptTrust): Date | undefined {
    return clock === undefined ? undefined : new Date(clock);
  }

  @FieldResolver(() => VerificationConnection, {
    description:
      'The events behind it, the latest first: its own or those that it was inferred from, and failures elsewhere that have lowered it since.',
  })
  events(
    @Root() trust: ConceptTrust,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<StoredVerification>> {
    return listEventsBehind(context, trust, page);
  }

  @FieldResolver(() => [Concept], {
    description:
      'If the level is INFERRED, the concept that the person showed, followed by those between it and this one.',
  })
  inferredVia(@Root() trust: ConceptTrust, @Ctx() context: RequestContext): Promise<Concept[]> {
    return getConcepts(context, trust.provenance().via);
  }
}
