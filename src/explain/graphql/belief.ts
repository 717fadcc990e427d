import { Arg, Args, Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import type { Call } from '../../api/call.js';
import { HOW_MANY } from '../../api/descriptions.js';
import { BasisArgs, Belief } from '../../beliefs/graphql/belief.js';
import { findStatements } from '../../beliefs/service/reading.js';
import type { StoredBelief } from '../../beliefs/store/nodes.js';
import type { Direction } from '../core/breakpoint.js';
import {
  type Outcome,
  readBreakpoint,
  readCruxes,
  readInterval,
  readOutcome,
  readShares,
} from '../service/explaining.js';
import { ScenarioInput, ScenarioOutcome } from './scenario.js';
import {
  Crux,
  ReasonShare,
  ScoreInterval,
  VerdictBreakpoint,
  VerdictDirectionEnum,
  withStatement,
} from './types.js';
import { BeliefVerdict } from './verdict.js';

@Resolver(() => Belief)
export class ExplanationResolver {
  @FieldResolver(() => BeliefVerdict, {
    description: 'The result of the debate so far, and why. Show this first.',
  })
  verdict(@Root() belief: StoredBelief): StoredBelief {
    return belief;
  }

  @FieldResolver(() => ScenarioOutcome, {
    nullable: true,
    description: 'What its scores would be if… Nothing is stored.',
  })
  whatIf(
    @Root() { id }: StoredBelief,
    @Ctx('call') call: Call,
    @Arg('scenario', () => ScenarioInput, { description: 'What to suppose.' }) scenario: ScenarioInput,
  ): Promise<Outcome> {
    return readOutcome(call, id, scenario);
  }

  @FieldResolver(() => [Crux], {
    nullable: true,
    description:
      'The statements, at any depth, on which its strength hangs most. For its standing, see `verdict`.',
  })
  async cruxes(
    @Root() { id }: StoredBelief,
    @Ctx('call') call: Call,
    @Arg('first', () => Int, { defaultValue: 5, description: HOW_MANY }) first: number,
  ): Promise<Crux[]> {
    return withStatement(call, await readCruxes(call, id, 'STRENGTH', first));
  }

  @FieldResolver(() => [ReasonShare], {
    nullable: true,
    description:
      'What each direct reason is worth to its strength, the largest first. For its standing, see `verdict`.',
  })
  async attribution(
    @Root() { id }: StoredBelief,
    @Ctx('call') call: Call,
    @Arg('first', () => Int, { defaultValue: 20, description: HOW_MANY }) first: number,
  ): Promise<ReasonShare[]> {
    return withStatement(call, await readShares(call, id, 'STRENGTH', first));
  }

  @FieldResolver(() => VerdictBreakpoint, {
    nullable: true,
    description:
      'What would have to fall for its verdict to change. Null if removing direct reasons cannot do it.',
  })
  async breakpoint(
    @Root() { id }: StoredBelief,
    @Ctx('call') call: Call,
    @Arg('direction', () => VerdictDirectionEnum, { description: 'Which way.' }) direction: Direction,
    @Args(() => BasisArgs) { basis }: BasisArgs,
  ): Promise<VerdictBreakpoint | undefined> {
    const found = await readBreakpoint(call, id, direction, basis);
    return found && { ...found, remove: () => findStatements(call, found.removeIds) };
  }

  @FieldResolver(() => ScoreInterval, {
    nullable: true,
    description: 'A 90% range for a score, given how few have voted and reviewed.',
  })
  interval(
    @Root() belief: StoredBelief,
    @Ctx('call') call: Call,
    @Args(() => BasisArgs) { basis }: BasisArgs,
  ): Promise<ScoreInterval> {
    return readInterval(call, belief, basis);
  }
}
