import { Arg, Ctx, Field, FieldResolver, Float, Int, ObjectType, Resolver, Root } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { HOW_MANY } from '../../api/schema-helpers.js';
import { VerdictEnum } from '../../debate/graphql/enums.js';
import { levelOf, type Verdict } from '../../debate/scoring/interpretation.js';
import type { ExplainedVerdict } from '../service/explaining.js';
import { Crux, ReasonShare, withStatement } from './types.js';

@ObjectType({ description: 'How well a belief is supported, and why.', simpleResolvers: true })
export class BeliefVerdict {
  @Field(() => Float, { description: "The belief's standing, from 0 to 100. With no reasons it is 50." })
  standing!: number;
}

@Resolver(() => BeliefVerdict)
export class VerdictResolver {
  @FieldResolver(() => VerdictEnum, {
    nullable: true,
    description: 'The level of its standing. Null while it has no reasons.',
  })
  level(@Root() verdict: ExplainedVerdict): Verdict | undefined {
    return levelOf(verdict);
  }

  @FieldResolver(() => String, {
    description:
      'Plain text that names the main reason on each side, and says so if there are no reasons or no votes on them.',
  })
  async summary(@Root() verdict: ExplainedVerdict): Promise<string> {
    return (await verdict.summary()).summary;
  }

  @FieldResolver(() => Int, { description: 'How many votes its direct reasons have, up and down.' })
  async votes(@Root() verdict: ExplainedVerdict): Promise<number> {
    return (await verdict.summary()).votes;
  }

  @FieldResolver(() => [ReasonShare], {
    nullable: true,
    description: 'What each direct reason adds to its standing or takes from it, the largest first.',
  })
  async shares(
    @Root() verdict: ExplainedVerdict,
    @Ctx() context: RequestContext,
    @Arg('first', () => Int, { defaultValue: 20, description: HOW_MANY }) first: number,
  ): Promise<ReasonShare[]> {
    return withStatement(context, await verdict.shares(first));
  }

  @FieldResolver(() => [Crux], {
    nullable: true,
    description:
      'The statements, at any depth, whose truth makes the most difference to its standing. A difference of under one point is left out.',
  })
  async cruxes(
    @Root() verdict: ExplainedVerdict,
    @Ctx() context: RequestContext,
    @Arg('first', () => Int, { defaultValue: 5, description: HOW_MANY }) first: number,
  ): Promise<Crux[]> {
    return withStatement(context, await verdict.cruxes(first));
  }
}
