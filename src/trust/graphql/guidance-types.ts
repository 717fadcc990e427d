import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { AllFields } from '../../common/all-fields.js';
import { Concept } from '../../concepts/graphql/concept.js';
import type { Calibration } from '../core/calibration.js';
import type { GateResult } from '../core/guidance.js';

@ObjectType({ description: 'One step of a learning path.', simpleResolvers: true })
export class LearningStep {
  @Field(() => [Concept], { description: 'What to learn. There is more than one where they form a cycle.' })
  concepts!: () => Promise<Concept[]>;

  @Field(() => Boolean, { description: 'Whether its concepts are prerequisites of each other.' })
  circular!: boolean;
}

@ObjectType({ description: 'How a person does on one requirement.', simpleResolvers: true })
class ReadinessGate implements AllFields<Omit<GateResult, 'conceptId'>, ReadinessGate> {
  @Field(() => Concept, { description: 'The concept.' })
  concept!: () => Promise<Concept>;

  @Field(() => Boolean, { description: 'Whether they meet it.' })
  passed!: boolean;

  @Field(() => String, { description: 'Why, or why not.' })
  reason!: string;
}

@ObjectType({ description: 'How a person does on a set of requirements.', simpleResolvers: true })
export class Readiness {
  @Field(() => Boolean, { description: 'Whether they meet them all.' })
  ready!: boolean;

  @Field(() => [ReadinessGate], { description: 'One for each requirement.' })
  gates!: ReadinessGate[];
}

@ObjectType({
  description:
    "How well a person's trust predicted their results. Each prediction is the decayed confidence just before an event, whose outcome counts as 1, 0.5 or 0. A figure is null where there is nothing to count.",
  simpleResolvers: true,
})
export class TrustCalibration implements AllFields<Calibration, TrustCalibration> {
  @Field(() => Int, { description: 'How many events were on a concept that had trust before them.' })
  predictions!: number;

  @Field(() => Float, { nullable: true, description: 'The mean squared error. 0 is perfect.' })
  brierScore?: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The share in which prediction and outcome were both 0.5 or more, or both less.',
  })
  accuracy?: number;

  @Field(() => Float, { nullable: true, description: 'The share that was off by more than 0.5.' })
  surpriseRate?: number;

  @Field(() => Float, { nullable: true, description: 'The mean amount by which a prediction was too high.' })
  overconfidence?: number;

  @Field(() => Float, { nullable: true, description: 'The mean amount by which a prediction was too low.' })
  underconfidence?: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The share of concepts with trust whose last event is over 60 days old.',
  })
  staleShare?: number;

  @Field(() => Float, { nullable: true, description: 'The mean calibration gap of their self-assessments.' })
  meanClaimGap?: number;

  @Field(() => String, { description: 'What to do about it.' })
  recommendation!: string;
}
