import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { Breakdown, SideSummary as Side } from '../scoring/breakdown.js';
import type { Health } from '../scoring/health.js';
import type { Interpretation as InterpretationValues, Verdict } from '../scoring/interpretation.js';
import type { Lifecycle } from '../scoring/lifecycle.js';
import type { Factors } from '../scoring/reason-rank.js';
import { LifecycleEnum, VerdictColorEnum, VerdictConfidenceEnum, VerdictEnum } from './enums.js';

@ObjectType({ description: 'The four parts of a ReasonRank, each from 0 to 100.', simpleResolvers: true })
export class ReasonRankFactors implements Factors {
  @Field(() => Float, { description: 'The strength of its evidence, and how that was reviewed. Weighs 0.4.' })
  evidenceSupport!: number;

  @Field(() => Float, {
    description: "Its supporters' share of the weighted scores of its reasons. Weighs 0.3.",
  })
  resistance!: number;

  @Field(() => Float, {
    description: 'Its centrality, the balance of its reasons, and their consistency. Weighs 0.2.',
  })
  networkPosition!: number;

  @Field(() => Float, { description: 'The share of votes in its favour, weighted by expertise. Weighs 0.1.' })
  expertConsensus!: number;
}

@ObjectType({
  description: 'What an argument is worth on its own, each from 0 to 100.',
  simpleResolvers: true,
})
export class ArgumentHealth implements Health {
  @Field(() => Float, { description: 'The quality and credibility of its evidence.' })
  strength!: number;

  @Field(() => Float, { description: 'Its coherence, less a quarter for each fallacy.' })
  integrity!: number;

  @Field(() => Float, {
    description: '100, less 2 for every 30 days since it or its newest evidence appeared.',
  })
  freshness!: number;

  @Field(() => Float, { description: 'Its linkage and importance.' })
  relevance!: number;

  @Field(() => Float, {
    description: 'Its share of up votes, and how much is at stake for its stakeholders.',
  })
  impact!: number;

  @Field(() => Float, { description: 'The mean of the five.' })
  overall!: number;
}

@ObjectType({ description: 'A score put into words.', simpleResolvers: true })
export class Interpretation implements InterpretationValues {
  @Field(() => Int, { description: 'The score as a whole number, halves rounded up.' })
  score!: number;

  @Field(() => VerdictEnum, { description: 'Its level.' })
  verdict!: Verdict;

  @Field(() => String, { description: 'The name of the level, for display.' })
  level!: string;

  @Field(() => String, { description: 'What the level means, in a sentence.' })
  description!: string;

  @Field(() => VerdictConfidenceEnum, { description: 'How far the level is from undecided.' })
  confidence!: InterpretationValues['confidence'];

  @Field(() => VerdictColorEnum, { description: 'The colour of the level.' })
  color!: InterpretationValues['color'];
}

@ObjectType({ description: 'How many reasons have one status.', simpleResolvers: true })
class LifecycleCount {
  @Field(() => LifecycleEnum, { description: 'The status.' })
  lifecycle!: Lifecycle;

  @Field(() => Int, { description: 'How many have it.' })
  count!: number;
}

@ObjectType({
  description: 'The direct reasons on one side of a belief, including refuted and outdated ones.',
  simpleResolvers: true,
})
class SideSummary implements Side {
  @Field(() => Int, { description: 'How many there are.' })
  count!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'Their mean overall health. Null if none is an argument.',
  })
  averageOverall?: number;

  @Field(() => Float, { nullable: true, description: 'Their mean ReasonRank. Null if none is an argument.' })
  averageReasonRank?: number;

  @Field(() => ArgumentHealth, {
    nullable: true,
    description: 'The mean of each metric. Null if none is an argument.',
  })
  averageHealth?: Health;

  @Field(() => [LifecycleCount], { description: 'The count for each status. A belief counts as active.' })
  lifecycles!: LifecycleCount[];
}

@ObjectType({ description: "A summary of a belief's direct reasons.", simpleResolvers: true })
export class ScoreBreakdown implements Breakdown {
  @Field(() => SideSummary, { description: 'Those for it.' })
  supporting!: Side;

  @Field(() => SideSummary, { description: 'Those against it.' })
  opposing!: Side;
}
