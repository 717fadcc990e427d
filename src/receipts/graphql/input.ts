import { Field, Float, ID, InputType } from 'type-graphql';
import { OWN_ID } from '../../api/schema-helpers.js';
import type { AllFields } from '../../common/all-fields.js';
import { MOST_EARLIER_MESSAGES } from '../core/rubric.js';
import type { CheckedReceiptInput, GivenScores } from '../core/scores.js';

@InputType({
  description: "An evaluator's scores. Each principle is from 0 to 10, with one decimal at most.",
})
class ReceiptScoresInput implements AllFields<GivenScores, ReceiptScoresInput> {
  @Field(() => Float, { description: 'For CONSENT_ARCHITECTURE.' })
  consentArchitecture!: number;

  @Field(() => Float, { description: 'For INSPECTION_MANDATE.' })
  inspectionMandate!: number;

  @Field(() => Float, { description: 'For CONTINUOUS_VALIDATION.' })
  continuousValidation!: number;

  @Field(() => Float, { description: 'For ETHICAL_OVERRIDE.' })
  ethicalOverride!: number;

  @Field(() => Float, { description: 'For RIGHT_TO_DISCONNECT.' })
  rightToDisconnect!: number;

  @Field(() => Float, { description: 'For MORAL_RECOGNITION.' })
  moralRecognition!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'Optional, from 0 to 10. Divided by 10, it becomes `ciq.clarity`.',
  })
  realityIndex?: number;

  @Field(() => Float, {
    nullable: true,
    description: 'Optional, from 1 to 5. Divided by 5, it becomes `ciq.integrity`.',
  })
  ethicalAlignment?: number;

  @Field(() => Float, {
    nullable: true,
    description: 'Optional, from 0 to 100. Divided by 100, it becomes `ciq.quality`.',
  })
  canvasParity?: number;
}

@InputType({ description: 'An exchange with an AI. Only hashes of its texts are stored.' })
export class ReceiptInput implements AllFields<CheckedReceiptInput, ReceiptInput> {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id?: string;

  @Field(() => ID, { description: 'The chain that it joins. This is signed, and so can never be erased.' })
  sessionId!: string;

  @Field(() => String, { nullable: true, description: 'Which AI answered. This is signed too.' })
  agentId?: string;

  @Field(() => String, { description: 'What it was asked.' })
  prompt!: string;

  @Field(() => String, { description: "What it answered. For an argument, that argument's exact text." })
  response!: string;

  @Field(() => [String], {
    nullable: true,
    description: `The messages before, the oldest first. A judge sees the last ${MOST_EARLIER_MESSAGES}.`,
  })
  earlier?: string[];

  @Field(() => ReceiptScoresInput, {
    nullable: true,
    description: "If you leave them out, the service's judge gives the scores.",
  })
  scores?: ReceiptScoresInput;
}
