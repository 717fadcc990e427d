import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  InputType,
  Int,
  ObjectType,
  Resolver,
  Root,
} from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import { Cost } from '../../api/schema-helpers.js';
import { LIMITS } from '../../common/limits.js';
import { BasisArgs } from '../../debate/graphql/belief.js';
import { LifecycleEnum, StrengthModelEnum } from '../../debate/graphql/enums.js';
import { ArgumentInput, StatementChanges } from '../../debate/graphql/fields.js';
import { Interpretation, ReasonRankFactors } from '../../debate/graphql/score-types.js';
import { Statement } from '../../debate/graphql/statement.js';
import { interpret, scoreOn } from '../../debate/scoring/interpretation.js';
import type { Lifecycle } from '../../debate/scoring/lifecycle.js';
import type { StrengthModel } from '../../debate/scoring/strength.js';
import type { Direction } from '../core/breakpoint.js';
import type { Moved, ScenarioScores } from '../service/what-if.js';
import { ScoreInterval, VerdictBreakpoint, VerdictDirectionEnum, withRemoved } from './types.js';
import { BeliefVerdict } from './verdict.js';

@InputType({ description: 'A supposed edit.' })
class ScenarioEdit {
  @Field(() => ID, { description: 'The statement.' })
  id!: string;

  @Field(() => StatementChanges, { description: 'The changes.' })
  to!: StatementChanges;
}

@InputType({ description: 'What is supposed of a condition.' })
class ScenarioAssumption {
  @Field(() => String, { description: 'Its text, in any letter case and spacing.' })
  condition!: string;

  @Field(() => Boolean, { description: 'Whether it holds.' })
  holds!: boolean;
}

@InputType({ description: 'What is supposed of a statement.' })
class ScenarioSupposition {
  @Field(() => ID, { description: 'The statement.' })
  id!: string;

  @Field(() => Boolean, { description: 'Whether it is true.' })
  holds!: boolean;
}

@InputType({
  description:
    "Edits that are not stored, made in the order add, change, remove, suppose. Figures stand as given, as a moderator's do.",
})
export class ScenarioInput {
  @Field(() => [ID], {
    nullable: true,
    description: 'Statements to delete, with the arguments that then reach no belief.',
  })
  remove?: string[];

  @Field(() => [ArgumentInput], {
    nullable: true,
    description: 'Arguments to add. One may bear on an earlier one.',
  })
  add?: ArgumentInput[];

  @Field(() => [ScenarioEdit], { nullable: true, description: 'Statements to edit.' })
  change?: ScenarioEdit[];

  @Field(() => [ScenarioSupposition], {
    nullable: true,
    description:
      'Statements to take as true or false. Their standing and strength become 100 or 0, whatever is beneath them.',
  })
  suppose?: ScenarioSupposition[];

  @Field(() => [ScenarioAssumption], { nullable: true, description: 'Conditions to take as true or false.' })
  assume?: ScenarioAssumption[];

  @Field(() => DateTime, { nullable: true, description: "The instant to which today's graph is aged." })
  at?: Date;

  @Field(() => StrengthModelEnum, { nullable: true, description: 'How reasons add up to a strength.' })
  model?: StrengthModel;

  @Field(() => Float, {
    nullable: true,
    description:
      'Halves what an argument contributes to a standing or a strength, for every so many days of its age.',
  })
  halfLifeDays?: number;
}

@ObjectType({ description: 'A statement with the figures that a scenario gives it.', simpleResolvers: true })
class MovedStatement {
  @Field(() => Statement, { description: 'The statement, as it is stored.' })
  statement!: Statement;

  @Field(() => Float, { description: 'Its standing in the scenario.' })
  standing!: number;

  @Field(() => Float, {
    description: "Its weighted score in the scenario. A belief's is its conclusion score.",
  })
  weightedScore!: number;

  @Field(() => Float, { description: 'Its strength in the scenario.' })
  strength!: number;

  @Field(() => LifecycleEnum, { description: 'Its status in the scenario.' })
  lifecycle!: Lifecycle;

  @Field(() => Float, { nullable: true, description: "An argument's ReasonRank in the scenario." })
  reasonRank?: number;

  @Field(() => ReasonRankFactors, {
    nullable: true,
    description: "The factors of an argument's ReasonRank in the scenario.",
  })
  factors?: ReasonRankFactors;
}

@ObjectType({ description: 'What a scenario would make of a belief.', simpleResolvers: true })
export class ScenarioOutcome {
  @Field(() => Float, { description: 'Its standing.' })
  standing!: number;

  @Field(() => Float, { description: 'Its conclusion score.' })
  conclusionScore!: number;

  @Field(() => Float, { description: 'Its strength.' })
  strength!: number;

  @Field(() => BeliefVerdict, {
    description:
      'Its verdict. An added argument counts in it, but is not listed among the shares or the cruxes.',
  })
  verdict!: BeliefVerdict;

  @Field(() => [ID], {
    description: 'The stored statements that are gone: those removed, and what went with them.',
  })
  removedIds!: () => string[];
}

@Resolver(() => ScenarioOutcome)
export class ScenarioResolver {
  @FieldResolver(() => Interpretation, { description: 'One of those scores, put into words.' })
  interpretation(
    @Root() outcome: ScenarioScores,
    @Args(() => BasisArgs) { basis }: BasisArgs,
  ): Interpretation {
    return interpret(scoreOn(basis, outcome));
  }

  @FieldResolver(() => ScoreInterval, { nullable: true, description: 'As `Belief.interval`.' })
  interval(
    @Root() outcome: ScenarioScores,
    @Args(() => BasisArgs) { basis }: BasisArgs,
  ): Promise<ScoreInterval> {
    return outcome.interval(basis);
  }

  @FieldResolver(() => VerdictBreakpoint, {
    nullable: true,
    description: 'As `Belief.breakpoint`. It lists only the stored statements among those to remove.',
  })
  async breakpoint(
    @Root() outcome: ScenarioScores,
    @Ctx() context: RequestContext,
    @Arg('direction', () => VerdictDirectionEnum, { description: 'Which way.' }) direction: Direction,
    @Args(() => BasisArgs) { basis }: BasisArgs,
  ): Promise<VerdictBreakpoint | undefined> {
    return withRemoved(context, await outcome.breakpoint(direction, basis));
  }

  @Cost({ firstLimit: 'mapSize' })
  @FieldResolver(() => [MovedStatement], {
    description: 'The stored statements that remain and whose figures differ, the most moved first.',
  })
  moved(
    @Root() outcome: ScenarioScores,
    @Arg('first', () => Int, { defaultValue: 20, description: `How many, at most ${LIMITS.mapSize}.` })
    first: number,
  ): Promise<Moved[]> {
    return outcome.moved(first);
  }
}
