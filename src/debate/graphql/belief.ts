import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { may } from '../../access/permissions.js';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { Cost, type Declares } from '../../api/schema-helpers.js';
import { LIMITS } from '../../common/limits.js';
import type { Page } from '../../common/paging.js';
import { mayRetitle } from '../commands/rules.js';
import type { BELIEF_FIELDS } from '../model/fields.js';
import type { Link, Stance } from '../model/records.js';
import type { StoredBelief } from '../nodes.js';
import { type BeliefOrder, type BeliefsRequest, readerOf } from '../reader.js';
import { interpret, type ScoreBasis, scoreOn, type Verdict } from '../scoring/interpretation.js';
import { BeliefOrderEnum, ScoreBasisEnum, StanceEnum, VerdictEnum } from './enums.js';
import { Belief } from './fields.js';
import { Interpretation, ScoreBreakdown } from './score-types.js';
import { PREMISE, Statement, UNCONFIRMED } from './statement.js';

export const BeliefConnection = connectionType('Belief', () => Belief);

@ObjectType({ description: 'A reason and what it bears on, by their ids.', simpleResolvers: true })
class StatementLink implements Link {
  @Field(() => ID, { description: 'The reason.' })
  fromId!: string;

  @Field(() => ID, { description: 'What it bears on.' })
  toId!: string;

  @Field(() => StanceEnum, { description: 'How it bears on it.' })
  stance!: Stance;

  @Field(() => Boolean, { description: PREMISE })
  premise!: boolean;

  @Field(() => Boolean, { description: UNCONFIRMED })
  unconfirmed!: boolean;
}

@ObjectType({ description: 'A debate as two flat lists.', simpleResolvers: true })
class DebateMap {
  @Cost({ isCounted: true })
  @Field(() => [Statement], { description: 'The belief, and then what is beneath it, level by level.' })
  statements!: Statement[];

  @Cost({ isCounted: true })
  @Field(() => [StatementLink], { description: 'Every link between those statements.' })
  links!: StatementLink[];

  @Field(() => Boolean, { description: 'Whether `depth` or `first` left statements out.' })
  truncated!: boolean;
}

@ArgsType()
export class BasisArgs {
  @Field(() => ScoreBasisEnum, { defaultValue: 'CONCLUSION', description: 'Which score to go by.' })
  basis!: ScoreBasis;
}

@ArgsType()
class BeliefsArgs extends PageArgs implements BeliefsRequest {
  @Field(() => BeliefOrderEnum, { defaultValue: 'NEWEST', description: 'The order.' })
  orderBy!: BeliefOrder;

  @Field(() => ScoreBasisEnum, {
    defaultValue: 'CONCLUSION',
    description: 'The score that orders and filters.',
  })
  basis!: ScoreBasis;

  @Field(() => VerdictEnum, {
    nullable: true,
    description: 'Only those with this verdict. By STANDING, a belief with no reasons has none.',
  })
  verdict?: Verdict | null;

  @Field(() => ID, { nullable: true, description: 'Only those imported from this document.' })
  documentId?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Only those that came from a file, or only the others.',
  })
  imported?: boolean | null;

  @Field(() => ID, { nullable: true, description: 'Only those about this concept.' })
  conceptId?: string | null;

  @Field(() => ID, { nullable: true, description: "Only this person's." })
  authorId?: string | null;
}

@Resolver(() => Belief)
export class BeliefResolver {
  @Query(() => Belief, { nullable: true, description: 'The belief with this id.' })
  belief(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<StoredBelief | undefined> {
    return readerOf(context).findBelief(id);
  }

  @Query(() => BeliefConnection, { description: 'All beliefs, or some of them.' })
  beliefs(
    @Ctx() context: RequestContext,
    @Args(() => BeliefsArgs) request: BeliefsArgs,
  ): Promise<Page<StoredBelief>> {
    return readerOf(context).beliefs(request);
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether the caller may change its title. Its author may, even after others have replied.',
  })
  viewerCanRetitle(@Root() belief: StoredBelief, @Ctx() { viewer }: RequestContext): boolean {
    return (
      may(viewer, 'moderate') || (!!viewer && may(viewer, 'updateStatement') && mayRetitle(viewer, belief))
    );
  }

  @FieldResolver(() => Interpretation, {
    description:
      'One of its scores, put into words. It calls any 50 contested, so show `verdict.level`, which is null with no reasons.',
  })
  interpretation(@Root() belief: StoredBelief, @Args(() => BasisArgs) { basis }: BasisArgs): Interpretation {
    return interpret(scoreOn(basis, belief));
  }

  @FieldResolver(() => ScoreBreakdown, {
    description: 'The supporting and the opposing reasons behind its conclusion score, summed up.',
  })
  breakdown(@Root() belief: StoredBelief, @Ctx() context: RequestContext): Promise<ScoreBreakdown> {
    return readerOf(context).breakdown(belief);
  }

  @FieldResolver(() => Int, {
    description: `How many statements lie beneath it, at any depth. Counting stops at ${LIMITS.mapSize}.`,
  })
  size(@Root() belief: StoredBelief, @Ctx() context: RequestContext): Promise<number> {
    return readerOf(context).sizeBeneath(belief);
  }

  @Cost({ firstLimit: 'mapSize' })
  @FieldResolver(() => DebateMap, {
    nullable: true,
    description: 'The whole debate, without a recursive query.',
  })
  map(
    @Root() belief: StoredBelief,
    @Ctx() context: RequestContext,
    @Arg('depth', () => Int, { nullable: true, description: 'How many levels of reasons to go down.' })
    depth: number | null,
    @Arg('first', () => Int, {
      defaultValue: 500,
      description: `How many statements, at most ${LIMITS.mapSize}.`,
    })
    first: number,
  ): Promise<DebateMap | undefined> {
    return readerOf(context).map(belief, first, depth ?? undefined);
  }
}

export type ServedBeliefField = Declares<Belief & BeliefResolver, keyof typeof BELIEF_FIELDS>;
