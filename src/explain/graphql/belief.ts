import { Arg, Args, Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import type { Call } from '../../api/call.js';
import { HOW_MANY } from '../../api/descriptions.js';
import { BasisArgs, Belief } from '../../beliefs/graphql/belief.js';
import { findStatements, getStatement } from '../../beliefs/service/reading.js';
import type { StoredBelief } from '../../beliefs/store/nodes.js';
import type { Direction } from '../core/breakpoint.js';
import {
  type Outcome,
  readAttribution,
  readBreakpoint,
  readCruxes,
  readInterval,
  readOutcome,
} from '../service/explaining.js';
import { ScenarioInput, ScenarioOutcome } from './scenario.js';
import { Crux, ReasonShare, ScoreInterval, VerdictBreakpoint, VerdictDirectionEnum } from './types.js';

@Resolver(() => Belief)
export class ExplanationResolver {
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
    description: 'The statements, at any depth, on which its strength hangs most.',
  })
  async cruxes(
    @Root() { id }: StoredBelief,
    @Ctx('call') call: Call,
    @Arg('first', () => Int, { defaultValue: 5, description: HOW_MANY }) first: number,
  ): Promise<Crux[]> {
    return (await readCruxes(call, id, first)).map((crux) => ({
      ...crux,
      statement: () => getStatement(call, crux.id),
    }));
  }

  @FieldResolver(() => [ReasonShare], {
    nullable: true,
    description: 'What each direct reason is worth to its strength, the largest first.',
  })
  async attribution(
    @Root() { id }: StoredBelief,
    @Ctx('call') call: Call,
    @Arg('first', () => Int, { defaultValue: 20, description: HOW_MANY }) first: number,
  ): Promise<ReasonShare[]> {
    return (await readAttribution(call, id, first)).map((share) => ({
      ...share,
      statement: () => getStatement(call, share.id),
    }));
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
