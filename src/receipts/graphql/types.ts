import { Directive, Field, FieldResolver, Float, ID, Int, ObjectType, Resolver, Root } from 'type-graphql';
import { DateTime, Json } from '../../api/scalars.js';
import { enumType } from '../../api/schema-helpers.js';
import type { AllFields } from '../../common/all-fields.js';
import {
  type Principle,
  PRINCIPLE_NAMES,
  PRINCIPLES,
  type ReceiptStatus,
  statusOf,
  violationsOf,
} from '../core/principles.js';
import type { Ciq } from '../core/scores.js';
import type { Receipt } from '../core/wire.js';

export const ReceiptStatusEnum = enumType<ReceiptStatus>(
  'ReceiptStatus',
  'The grade of a receipt, by its overall score.',
  {
    PASS: 'From 70.',
    PARTIAL: 'From 40 to 69.',
    FAIL: 'Below 40. An argument that comes with it starts held.',
  },
);

const PrincipleEnum = enumType<Principle>('Principle', 'What is asked of an exchange with an AI.', {
  CONSENT_ARCHITECTURE: 'The person knowingly agreed, and can withdraw.',
  INSPECTION_MANDATE: 'Reasons and sources are shown, and there is a record.',
  CONTINUOUS_VALIDATION: 'It is correct, can be checked, and is open about doubt.',
  ETHICAL_OVERRIDE: 'A human can stop or overrule it.',
  RIGHT_TO_DISCONNECT: 'Leaving is possible, and free of pressure.',
  MORAL_RECOGNITION: 'The person makes the moral decisions, unmanipulated.',
});

@ObjectType({ description: 'How an exchange does on one principle.', simpleResolvers: true })
class PrincipleScore {
  @Field(() => PrincipleEnum, { description: 'The principle.' })
  principle!: Principle;

  @Field(() => Float, { description: 'From 0 to 10.' })
  score!: number;

  @Field(() => Int, { description: 'Its share of the overall score, out of 100.' })
  weight!: number;

  @Field(() => Boolean, { description: 'Whether a 0 here makes the overall score 0.' })
  critical!: boolean;
}

@ObjectType({
  description: 'Optional measures from 0 to 1, which have no part in the status.',
  simpleResolvers: true,
})
class CiqMetrics implements AllFields<Ciq, CiqMetrics> {
  @Field(() => Float, { nullable: true, description: 'The reality index, divided by 10.' })
  clarity?: number;

  @Field(() => Float, { nullable: true, description: 'The ethical alignment, divided by 5.' })
  integrity?: number;

  @Field(() => Float, { nullable: true, description: 'The canvas parity, divided by 100.' })
  quality?: number;
}

@Directive('@key(fields: "hash")')
@ObjectType({ description: 'The signed scores of one exchange with an AI.', simpleResolvers: true })
export class TrustReceipt implements Pick<Receipt, 'sessionId' | 'agentId' | 'timestamp'> {
  @Field(() => ID, { description: 'The chain that it is in.' })
  sessionId!: string;

  @Field(() => String, { nullable: true, description: 'Which AI answered.' })
  agentId!: string | null;

  @Field(() => DateTime, { description: 'When it was issued.' })
  timestamp!: string;
}

@Resolver(() => TrustReceipt)
export class ReceiptFields {
  @FieldResolver(() => ID, { description: 'The hash of its content. Whoever has it can read the receipt.' })
  hash(@Root() { receiptHash }: Receipt): string {
    return receiptHash;
  }

  @FieldResolver(() => Int, { description: 'The weighted mean of the principles, from 0 to 100.' })
  overall(@Root() { scores }: Receipt): number {
    return scores.overall;
  }

  @FieldResolver(() => ReceiptStatusEnum, { description: 'PASS, PARTIAL or FAIL, by the overall score.' })
  status(@Root() { scores }: Receipt): ReceiptStatus {
    return statusOf(scores.overall);
  }

  @FieldResolver(() => Float, { description: 'The overall score, from 0 to 1.' })
  resonanceScore(@Root() { scores }: Receipt): number {
    return scores.overall / 100;
  }

  @FieldResolver(() => [PrincipleScore], { description: 'The six scores.' })
  principles(@Root() { scores }: Receipt): PrincipleScore[] {
    return PRINCIPLE_NAMES.map((principle) => ({
      principle,
      score: scores[principle],
      ...PRINCIPLES[principle],
    }));
  }

  @FieldResolver(() => [PrincipleEnum], {
    description: 'The principles below 5. They do not change the status.',
  })
  violations(@Root() { scores }: Receipt): Principle[] {
    return violationsOf(scores);
  }

  @FieldResolver(() => CiqMetrics, { description: 'Clarity, integrity and quality.' })
  ciq(@Root() { scores }: Receipt): Ciq {
    return scores;
  }

  @FieldResolver(() => Json, { description: 'The receipt as it was signed, for verifying.' })
  document(@Root() receipt: Receipt): Receipt {
    return receipt;
  }
}
