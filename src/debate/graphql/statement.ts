import type { GraphQLResolveInfo } from 'graphql';
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Directive,
  Field,
  FieldResolver,
  Float,
  ID,
  Info,
  InterfaceType,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { DateTime } from '../../api/scalars.js';
import { Direct } from '../../api/schema-helpers.js';
import type { Page } from '../../common/paging.js';
import { Concept } from '../../concepts/graphql/concept.js';
import { getConcepts } from '../../concepts/service/lookup.js';
import { Person } from '../../people/graphql/person.js';
import { findPerson } from '../../people/service/people.js';
import { editableTargetIds, mayEdit } from '../commands/rules.js';
import type { Stance } from '../model/records.js';
import type { StatementOutline, StoredStatement } from '../nodes.js';
import { readerOf, type ReasonOrder, type ReasonPage, type ReasonsRequest } from '../reader.js';
import { DEFAULT_MODEL, type StrengthModel } from '../scoring/strength.js';
import { ReasonOrderEnum, StanceEnum, StrengthModelEnum } from './enums.js';
import { asksForOutlines } from './outline.js';

export const PREMISE = 'Whether the reason is a premise of its target, which then falls with it.';
export const UNCONFIRMED =
  'Whether a contributor linked an existing statement here, and no moderator has confirmed that. In a standing, the reason then counts as if nobody backed it.';

export function typeNameOf({ kind }: StatementOutline): string {
  return kind === 'BELIEF' ? 'Belief' : 'Argument';
}

@Directive('@key(fields: "id")')
@InterfaceType({
  description: 'A belief or an argument. Any statement may be a reason for or against any number of others.',
  resolveType: typeNameOf,
})
export abstract class Statement {
  @Field(() => ID, { simple: true, description: 'Unique among the statements of its space.' })
  id!: string;

  @Field(() => String, { simple: true, description: 'What it says, as plain text.' })
  text!: string;

  @Field(() => String, { simple: true, nullable: true, description: 'A short name for it.' })
  title?: string;

  @Field(() => DateTime, { simple: true, description: 'When it was written or imported.' })
  createdAt!: Date;

  @Field(() => Float, {
    simple: true,
    description:
      'How well it stands, from 0 to 100, by its reasons at every depth and by how far people back them. This is the score to show.',
  })
  standing!: number;

  @Field(() => String, { simple: true, nullable: true, description: 'Why it is held.' })
  holdReason?: string;

  @Field(() => Boolean, {
    simple: true,
    description: 'Whether it is part of a cycle, and so indirectly a reason for or against itself.',
  })
  circular!: boolean;

  @Field(() => Boolean, {
    simple: true,
    description:
      'False if it is in or above a cycle whose scores do not settle. Its standing and strength are then approximate.',
  })
  converged!: boolean;
}

@ObjectType({
  description: 'A link between two statements, seen from one of its ends.',
  simpleResolvers: true,
})
class ReasonEdge {
  @Field(() => String, { description: 'Pass it as `after` to go on from here.' })
  cursor!: string;

  @Field(() => Statement, { description: 'The statement at the other end.' })
  node!: Statement;

  @Field(() => StanceEnum, { description: 'How the reason bears on its target.' })
  stance!: Stance;

  @Field(() => Boolean, { description: PREMISE })
  premise!: boolean;

  @Field(() => Boolean, { description: UNCONFIRMED })
  unconfirmed!: boolean;

  @Field(() => Float, {
    nullable: true,
    description:
      "How far this reason moves its target's conclusion score. Null unless the target is a belief.",
  })
  effect?: number;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether its effect on the conclusion score goes against its stance, as that of a weak objection does. Null where `effect` is.',
  })
  backfires?: boolean;
}

const ReasonConnection = connectionType('Reason', () => Statement, ReasonEdge);

@ArgsType()
class StrengthArgs {
  @Field(() => StrengthModelEnum, { defaultValue: DEFAULT_MODEL, description: 'How reasons add up.' })
  model!: StrengthModel;
}

@ArgsType()
class ReasonsArgs extends PageArgs implements ReasonsRequest {
  @Field(() => StanceEnum, { nullable: true, description: 'Only this side.' })
  stance?: Stance | null;

  @Field(() => ReasonOrderEnum, { defaultValue: 'WEIGHTED_SCORE', description: 'The order.' })
  orderBy!: ReasonOrder;
}

@Resolver(() => Statement)
export class StatementResolver {
  @Query(() => Statement, { nullable: true, description: 'The belief or argument with this id.' })
  statement(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<StoredStatement | undefined> {
    return readerOf(context).find(id);
  }

  @FieldResolver(() => Person, {
    nullable: true,
    description: 'Who wrote it. An imported statement may have nobody.',
  })
  author(@Root() { authorId }: StoredStatement, @Ctx() context: RequestContext): Promise<Person | undefined> {
    return findPerson(context, authorId);
  }

  @FieldResolver(() => Boolean, {
    description:
      'Whether it is held: it then moves no other score, and only its author and moderators see it.',
  })
  held(@Root() { held }: StatementOutline): boolean {
    return held ?? false;
  }

  @Direct()
  @FieldResolver(() => Float, {
    description:
      'How well it stands up to everything beneath it, from 0 to 100. An objection never raises it.',
  })
  strength(
    @Root() statement: StatementOutline,
    @Ctx() context: RequestContext,
    @Args(() => StrengthArgs) { model }: StrengthArgs,
  ): number | Promise<number> {
    return readerOf(context).strength(statement, model);
  }

  @Direct()
  @FieldResolver(() => ReasonConnection, {
    description: 'The statements that support or oppose it.',
  })
  reasons(
    @Root() statement: StoredStatement,
    @Ctx() context: RequestContext,
    @Args(() => ReasonsArgs) request: ReasonsArgs,
    @Info() info: GraphQLResolveInfo,
  ): Promise<ReasonPage | Page<StatementOutline>> {
    // The root may itself be an outline, but only beneath a list that asks for nothing else.
    const reader = readerOf(context);
    return asksForOutlines(info)
      ? reader.reasonOutlines(statement, request)
      : reader.reasons(statement, request);
  }

  @FieldResolver(() => ReasonConnection, {
    description: 'The statements that it supports or opposes, the highest weighted score first.',
  })
  bearsOn(
    @Root() statement: StoredStatement,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<ReasonPage> {
    return readerOf(context).targets(statement, page);
  }

  @FieldResolver(() => [Statement], {
    description: 'The shortest way down from a belief to this statement, both included. For breadcrumbs.',
  })
  path(
    @Root() statement: StoredStatement,
    @Ctx() context: RequestContext,
    @Arg('from', () => ID, {
      nullable: true,
      description: 'Where to start instead, if that is above this statement.',
    })
    from: string | null,
  ): Promise<StoredStatement[]> {
    return readerOf(context).path(statement, from ?? undefined);
  }

  @FieldResolver(() => [Concept], { description: 'The concepts that it is about.' })
  async concepts(@Root() statement: StoredStatement, @Ctx() context: RequestContext): Promise<Concept[]> {
    return getConcepts(context, await readerOf(context).conceptIds(statement));
  }

  @FieldResolver(() => Boolean, { description: 'Whether the caller may update it.' })
  viewerCanEdit(@Root() statement: StoredStatement, @Ctx() context: RequestContext): Promise<boolean> {
    return mayEdit(readerOf(context), context.viewer, statement);
  }

  @FieldResolver(() => [ID], {
    description:
      'The ids of the statements that it supports or opposes, where the caller may change or remove that link.',
  })
  viewerEditableTargetIds(
    @Root() statement: StoredStatement,
    @Ctx() context: RequestContext,
  ): Promise<string[]> {
    return editableTargetIds(readerOf(context), context.viewer, statement);
  }
}
