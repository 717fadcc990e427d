import { Field, Float, ObjectType } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { enumType } from '../../api/schema-helpers.js';
import { StanceEnum, VerdictEnum } from '../../debate/graphql/enums.js';
import { Argument } from '../../debate/graphql/fields.js';
import { Statement } from '../../debate/graphql/statement.js';
import type { Stance } from '../../debate/model/records.js';
import { readerOf } from '../../debate/reader.js';
import type { Verdict } from '../../debate/scoring/interpretation.js';
import type { Breakpoint, Direction } from '../core/breakpoint.js';

export const VerdictDirectionEnum = enumType<Direction>(
  'VerdictDirection',
  'Which way a verdict is to move.',
  {
    UP: 'Towards strongly supported.',
    DOWN: 'Towards likely false.',
  },
);

@ObjectType({
  description:
    "A statement whose truth matters to a belief's score. That score is the standing in `verdict.cruxes`, and the strength in `Belief.cruxes`.",
  simpleResolvers: true,
})
export class Crux {
  @Field(() => Statement, { description: 'The statement.' })
  statement!: () => Promise<Statement>;

  @Field(() => Float, {
    description:
      "Under `verdict`, `ifTrue` minus `ifFalse`, over 100. Otherwise the points that the belief's strength gains for each point of this statement's base.",
  })
  gradient!: number;

  @Field(() => Float, { description: "The belief's score if this statement is supposed false." })
  ifFalse!: number;

  @Field(() => Float, { description: "The belief's score if this statement is supposed true." })
  ifTrue!: number;
}

@ObjectType({
  description:
    "What a direct reason adds to a belief's score or takes from it. That score is the standing in `verdict.shares`, and the strength in `Belief.attribution`.",
  simpleResolvers: true,
})
export class ReasonShare {
  @Field(() => Statement, { description: 'The reason.' })
  statement!: () => Promise<Statement>;

  @Field(() => StanceEnum, { description: 'How it bears on the belief.' })
  stance!: Stance;

  @Field(() => Float, {
    description:
      'The points that it adds or takes away, as a Shapley value. Those of all reasons add up to the standing minus 50, or to the strength minus the prior.',
  })
  points!: number;
}

@ObjectType({ description: 'What would have to fall for a verdict to change.', simpleResolvers: true })
export class VerdictBreakpoint {
  @Field(() => [Statement], { description: 'The direct reasons to remove. Each is needed for the change.' })
  remove!: () => Promise<Statement[]>;

  @Field(() => Float, { description: 'The score without them.' })
  score!: number;

  @Field(() => VerdictEnum, { description: 'The verdict without them.' })
  verdict!: Verdict;
}

@ObjectType({ description: 'A range of scores.', simpleResolvers: true })
export class ScoreInterval {
  @Field(() => Float, { description: 'Its lower end.' })
  low!: number;

  @Field(() => Float, { description: 'Its upper end.' })
  high!: number;
}

@ObjectType({
  description:
    "A belief's standing after one more ordinary vote on an argument, by a voter with no expertise.",
  simpleResolvers: true,
})
export class VoteImpact {
  @Field(() => Argument, { description: 'What the vote would be on.' })
  argument!: () => Promise<Argument>;

  @Field(() => Float, { description: "The belief's standing after a vote up." })
  ifUp!: number;

  @Field(() => Float, { description: "The belief's standing after a vote down." })
  ifDown!: number;
}

export function withRemoved(context: RequestContext, found?: Breakpoint): VerdictBreakpoint | undefined {
  return found && { ...found, remove: () => readerOf(context).findMany(found.removeIds) };
}

/** Gives a crux or a share its statement, which is read only if it is asked for. */
export function withStatement<Item extends { id: string }>(
  context: RequestContext,
  items: Item[],
): (Item & { statement: () => Promise<Statement> })[] {
  return items.map((item) => ({ ...item, statement: () => readerOf(context).get(item.id) }));
}
