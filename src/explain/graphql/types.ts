import { Field, Float, ObjectType } from 'type-graphql';
import { enumType } from '../../api/enums.js';
import type { Verdict } from '../../beliefs/core/interpretation.js';
import type { Stance } from '../../beliefs/core/records.js';
import { StanceEnum, VerdictEnum } from '../../beliefs/graphql/enums.js';
import { Statement } from '../../beliefs/graphql/statement.js';
import type { Direction } from '../core/breakpoint.js';

export const VerdictDirectionEnum = enumType<Direction>(
  'VerdictDirection',
  'Which way a verdict is to move.',
  {
    UP: 'Towards strongly supported.',
    DOWN: 'Towards likely false.',
  },
);

@ObjectType({ description: "A statement on which a belief's strength hangs.", simpleResolvers: true })
export class Crux {
  @Field(() => Statement, { description: 'The statement.' })
  statement!: () => Promise<Statement>;

  @Field(() => Float, {
    description: "The points that the belief's strength gains for each point of this statement's base.",
  })
  gradient!: number;

  @Field(() => Float, { description: "The belief's strength with that base at 0." })
  ifFalse!: number;

  @Field(() => Float, { description: "The belief's strength with that base at 100." })
  ifTrue!: number;
}

@ObjectType({ description: "What a direct reason is worth to a belief's strength.", simpleResolvers: true })
export class ReasonShare {
  @Field(() => Statement, { description: 'The reason.' })
  statement!: () => Promise<Statement>;

  @Field(() => StanceEnum, { description: 'How it bears on the belief.' })
  stance!: Stance;

  @Field(() => Float, {
    description: 'Its Shapley value. Those of all reasons add up to the strength minus the prior.',
  })
  points!: number;
}

@ObjectType({ description: 'What would have to fall for a verdict to change.', simpleResolvers: true })
export class VerdictBreakpoint {
  @Field(() => [Statement], { description: 'Direct reasons, none of them spare.' })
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
