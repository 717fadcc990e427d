import {
  Arg,
  Ctx,
  Field,
  FieldResolver,
  ID,
  InputType,
  Mutation,
  ObjectType,
  Resolver,
  Root,
} from 'type-graphql';
import { connectionType } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import { OWN_ID } from '../../api/schema-helpers.js';
import type { AllFields } from '../../common/all-fields.js';
import { Concept } from '../../concepts/graphql/concept.js';
import { getConcept } from '../../concepts/service/lookup.js';
import { Person } from '../../people/graphql/person.js';
import { findPerson } from '../../people/service/people.js';
import type { Modality, RetractionReason, VerificationRecord, VerificationResult } from '../core/events.js';
import { getVerification, recordVerifications, retractVerification } from '../service/log.js';
import type { StoredVerification } from '../store/events.js';
import { ModalityEnum, RetractionReasonEnum, VerificationResultEnum } from './enums.js';

@InputType()
@ObjectType()
abstract class Observation {
  @Field(() => ModalityEnum, { description: 'How the person was tested.' })
  modality!: Modality;

  @Field(() => VerificationResultEnum, { description: 'How it went.' })
  result!: VerificationResult;

  @Field(() => String, { nullable: true, description: 'What was asked or done.' })
  context?: string;

  @Field(() => String, { nullable: true, description: 'Who or what saw it.' })
  source?: string;
}

@InputType({ description: 'A new event.' })
class VerificationInput extends Observation implements AllFields<VerificationRecord, VerificationInput> {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id?: string;

  @Field(() => ID, { description: 'Who was tested. It cannot be the caller.' })
  personId!: string;

  @Field(() => ID, { description: 'What they were tested on.' })
  conceptId!: string;

  @Field(() => DateTime, { nullable: true, description: 'When, if that was earlier than now.' })
  timestamp?: Date;
}

@ObjectType({ description: 'One occasion on which a person was tested on a concept.', simpleResolvers: true })
class Verification
  extends Observation
  implements AllFields<Omit<VerificationRecord, 'personId' | 'conceptId'>, Verification>
{
  @Field(() => ID, { description: 'Unique among the events of its space.' })
  id!: string;

  @Field(() => DateTime, { description: 'When it happened.' })
  timestamp!: Date;
}

export const VerificationConnection = connectionType('Verification', () => Verification);

@ObjectType({ description: 'The record that an event does not count.', simpleResolvers: true })
class Retraction {
  @Field(() => RetractionReasonEnum, { description: 'Why.' })
  reason!: RetractionReason;

  @Field(() => Person, { nullable: true, description: 'Who retracted it, unless they have been erased.' })
  by!: () => Promise<Person | undefined>;

  @Field(() => DateTime, { description: 'When.' })
  at!: Date;
}

@Resolver(() => Verification)
export class VerificationResolver {
  @Mutation(() => [Verification], { description: 'Appends events to the log, all or none.' })
  async recordVerifications(
    @Ctx() context: RequestContext,
    @Arg('inputs', () => [VerificationInput], { description: 'The events.' }) inputs: VerificationInput[],
  ): Promise<StoredVerification[]> {
    return Promise.all(
      (await recordVerifications(context, inputs)).map((id) => getVerification(context, id)),
    );
  }

  @Mutation(() => Verification, {
    description: 'Makes trust and scores what they would be without an event.',
  })
  async retractVerification(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The event.' }) id: string,
    @Arg('reason', () => RetractionReasonEnum, { description: 'Why.' }) reason: RetractionReason,
  ): Promise<StoredVerification> {
    return getVerification(context, await retractVerification(context, id, reason));
  }

  @FieldResolver(() => Person, { description: 'Who was tested.' })
  person(
    @Root() { personId }: StoredVerification,
    @Ctx() context: RequestContext,
  ): Promise<Person | undefined> {
    return findPerson(context, personId);
  }

  @FieldResolver(() => Concept, { description: 'What they were tested on.' })
  concept(@Root() { conceptId }: StoredVerification, @Ctx() context: RequestContext): Promise<Concept> {
    return getConcept(context, conceptId);
  }

  @FieldResolver(() => Retraction, { nullable: true, description: 'Set if the event does not count.' })
  retraction(@Root() event: StoredVerification, @Ctx() context: RequestContext): Retraction | undefined {
    const { retractedAt: at, retractionReason: reason, retractorId } = event;
    return at && reason && { at, reason, by: () => findPerson(context, retractorId) };
  }
}
