import { Directive, Field, Float, ID, ObjectType } from 'type-graphql';
import { connectionType } from '../../api/connection.js';
import { DateTime } from '../../api/scalars.js';
import { enumType, type Serves } from '../../api/schema-helpers.js';
import type { StoredDecision, StoredQuestion } from '../../debate/nodes.js';
import type { QuestionState } from '../core/margins.js';

export const QuestionStateEnum = enumType<QuestionState>('QuestionState', 'Where a question stands.', {
  OPEN: 'No decision has been recorded.',
  DECIDED: 'Its latest decision still holds.',
  STALE: 'Its latest decision has gone stale, and needs another look.',
});

@Directive('@key(fields: "id")')
@ObjectType({
  description: 'Something to decide. Its options are beliefs, each scored on its own.',
  simpleResolvers: true,
})
export class DebateQuestion {
  @Field(() => ID, { description: 'Unique among the questions of its space.' })
  id!: string;

  @Field(() => String, { description: 'What it asks, as plain text.' })
  text!: string;

  @Field(() => DateTime, { description: 'When it was asked or imported.' })
  createdAt!: Date;
}

@Directive('@key(fields: "id")')
@ObjectType({
  description: 'What was chosen, and why. It is never edited, and a later one supersedes it.',
  simpleResolvers: true,
})
export class QuestionDecision {
  @Field(() => ID, { description: 'Unique among the decisions of its space.' })
  id!: string;

  @Field(() => String, { description: 'Why, as plain text.' })
  rationale!: string;

  @Field(() => DateTime, { description: 'When it was recorded.' })
  at!: Date;

  @Field(() => Float, {
    description:
      'How far the choice then stood above the best alternative, in points of standing. It may be negative.',
  })
  margin!: number;
}

export type QuestionSource = Serves<StoredQuestion, DebateQuestion>;
export type DecisionSource = Serves<StoredDecision, QuestionDecision>;

export const DebateQuestionConnection = connectionType('DebateQuestion', () => DebateQuestion);
