import { Arg, Args, Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { HOW_MANY } from '../../api/schema-helpers.js';
import { BasisArgs } from '../../debate/graphql/belief.js';
import { Belief } from '../../debate/graphql/fields.js';
import type { StoredBelief } from '../../debate/nodes.js';
import { readerOf } from '../../debate/reader.js';
import type { Direction } from '../core/breakpoint.js';
import { MOST_TRIED } from '../core/vote-impact.js';
import {
  type ExplainedVerdict,
  readBreakpoint,
  readCruxes,
  readInterval,
  readShares,
  readVoteImpacts,
  verdictOn,
} from '../service/explaining.js';
import { readOutcome, type ScenarioScores } from '../service/what-if.js';
import { ScenarioInput, ScenarioOutcome } from './scenario.js';
import {
  Crux,
  ReasonShare,
  ScoreInterval,
  VerdictBreakpoint,
  VerdictDirectionEnum,
  VoteImpact,
  withRemoved,
  withStatement,
} from './types.js';
import { BeliefVerdict } from './verdict.js';

@Resolver(() => Belief)
export class ExplanationResolver {
  @FieldResolver(() => BeliefVerdict, {
    description: 'The result of the debate so far, and why. Show this first.',
  })
  verdict(@Root() belief: StoredBelief, @Ctx() context: RequestContext): ExplainedVerdict {
    return verdictOn(context, belief);
  }

  @FieldResolver(() => [VoteImpact], {
    nullable: true,
    description:
      "The arguments on which the caller's vote would make the most difference to its standing. " +
      `It tries the ${MOST_TRIED} nearest, and leaves out those that the caller has voted on or may not vote on as their own.`,
  })
  async voteImpacts(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Arg('first', () => Int, { defaultValue: 5, description: HOW_MANY }) first: number,
  ): Promise<VoteImpact[]> {
    const impacts = await readVoteImpacts(context, belief, first);
    return impacts.map((impact) => ({ ...impact, argument: () => readerOf(context).getArgument(impact.id) }));
  }

  @FieldResolver(() => ScenarioOutcome, {
    nullable: true,
    description: 'What its scores would be if… Nothing is stored.',
  })
  whatIf(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Arg('scenario', () => ScenarioInput, { description: 'What to suppose.' }) scenario: ScenarioInput,
  ): Promise<ScenarioScores> {
    return readOutcome(context, belief, scenario);
  }

  @FieldResolver(() => [Crux], {
    nullable: true,
    description:
      'The statements, at any depth, on which its strength hangs most. For its standing, see `verdict`.',
  })
  async cruxes(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Arg('first', () => Int, { defaultValue: 5, description: HOW_MANY }) first: number,
  ): Promise<Crux[]> {
    return withStatement(context, await readCruxes(context, belief, 'STRENGTH', first));
  }

  @FieldResolver(() => [ReasonShare], {
    nullable: true,
    description:
      'What each direct reason is worth to its strength, the largest first. For its standing, see `verdict`.',
  })
  async attribution(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Arg('first', () => Int, { defaultValue: 20, description: HOW_MANY }) first: number,
  ): Promise<ReasonShare[]> {
    return withStatement(context, await readShares(context, belief, 'STRENGTH', first));
  }

  @FieldResolver(() => VerdictBreakpoint, {
    nullable: true,
    description: 'Direct reasons whose removal would change its verdict. Null if no such set is found.',
  })
  async breakpoint(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Arg('direction', () => VerdictDirectionEnum, { description: 'Which way.' }) direction: Direction,
    @Args(() => BasisArgs) { basis }: BasisArgs,
  ): Promise<VerdictBreakpoint | undefined> {
    return withRemoved(context, await readBreakpoint(context, belief, direction, basis));
  }

  @FieldResolver(() => ScoreInterval, {
    nullable: true,
    description: 'A 90% range for a score, given how few have voted and reviewed.',
  })
  interval(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Args(() => BasisArgs) { basis }: BasisArgs,
  ): Promise<ScoreInterval> {
    return readInterval(context, belief, basis);
  }
}
