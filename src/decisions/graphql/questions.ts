import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  Int,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { HOW_MANY } from '../../api/schema-helpers.js';
import { checkFirst, type Page } from '../../common/paging.js';
import { mayDecide } from '../../debate/commands/rules.js';
import { Belief } from '../../debate/graphql/fields.js';
import type { StoredBelief, StoredDecision, StoredQuestion, StoredStatement } from '../../debate/nodes.js';
import { readerOf } from '../../debate/reader.js';
import { Person } from '../../people/graphql/person.js';
import { findPerson } from '../../people/service/people.js';
import {
  hasGoneStale,
  leaderOf,
  LEADING_MARGIN,
  presentMargin,
  type QuestionState,
  STALE_DROP,
  stateOf,
} from '../core/margins.js';
import { questionPage } from '../service/questions.js';
import { reportOfDecision, reportOnBelief, reportOnQuestion } from '../service/reporting.js';
import { DebateQuestion, DebateQuestionConnection, QuestionDecision, QuestionStateEnum } from './types.js';

@ArgsType()
class QuestionsArgs extends PageArgs {
  @Field(() => QuestionStateEnum, { nullable: true, description: 'Only those in this state.' })
  state?: QuestionState | null;
}

@Resolver(() => DebateQuestion)
export class QuestionResolver {
  @Query(() => DebateQuestion, { nullable: true, description: 'The question with this id.' })
  debateQuestion(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<StoredQuestion | undefined> {
    return readerOf(context).questions.find(id);
  }

  @Query(() => DebateQuestionConnection, { description: 'Questions, the newest first.' })
  debateQuestions(
    @Ctx() context: RequestContext,
    @Args(() => QuestionsArgs) { first, after, state }: QuestionsArgs,
  ): Promise<Page<StoredQuestion>> {
    return questionPage(context, { first, after, state });
  }

  @FieldResolver(() => Person, {
    nullable: true,
    description: 'Who asked it. An imported question may have nobody.',
  })
  author(@Root() { authorId }: StoredQuestion, @Ctx() context: RequestContext): Promise<Person | undefined> {
    return findPerson(context, authorId);
  }

  @FieldResolver(() => QuestionStateEnum, {
    description: 'Whether it is decided, and whether that still holds.',
  })
  state(@Root() question: StoredQuestion): QuestionState {
    return stateOf(question);
  }

  @FieldResolver(() => [Belief], { description: 'The beliefs that answer it, the highest standing first.' })
  async options(
    @Root() { options }: StoredQuestion,
    @Ctx() context: RequestContext,
  ): Promise<StoredStatement[]> {
    const found = await Promise.all(options.map(({ id }) => readerOf(context).findBelief(id)));
    return found.filter((belief) => belief !== undefined);
  }

  @FieldResolver(() => Belief, {
    nullable: true,
    description: `The option that stands ${LEADING_MARGIN} points or more above every other, or above 50 if it is alone. Null means too close to call. An option on whose reasons nobody has voted does not count.`,
  })
  async leader(
    @Root() { options }: StoredQuestion,
    @Ctx() context: RequestContext,
  ): Promise<StoredBelief | undefined> {
    const leader = leaderOf(options);
    return leader && readerOf(context).findBelief(leader.id);
  }

  @FieldResolver(() => [QuestionDecision], { description: 'Its decisions, the latest first.' })
  decisions(
    @Root() question: StoredQuestion,
    @Ctx() context: RequestContext,
    @Arg('first', () => Int, { defaultValue: 20, description: HOW_MANY }) first: number,
  ): Promise<StoredDecision[]> {
    return readerOf(context).questions.decisions(question, checkFirst(first));
  }

  @FieldResolver(() => String, { nullable: true, description: 'One Markdown page on it, as it stands now.' })
  report(@Root() question: StoredQuestion, @Ctx() context: RequestContext): Promise<string> {
    return reportOnQuestion(context, question);
  }

  @FieldResolver(() => Boolean, {
    description: 'Whether the caller may record a decision, and change its options.',
  })
  viewerCanDecide(@Root() question: StoredQuestion, @Ctx() context: RequestContext): boolean {
    return mayDecide(context.viewer, question);
  }
}

@Resolver(() => QuestionDecision)
export class DecisionResolver {
  @FieldResolver(() => DebateQuestion, { description: 'What it decides.' })
  question(@Root() { questionId }: StoredDecision, @Ctx() context: RequestContext): Promise<StoredQuestion> {
    return readerOf(context).questions.get(questionId);
  }

  @FieldResolver(() => Belief, {
    nullable: true,
    description: 'Null if none was chosen, or if it has been deleted or held.',
  })
  async chosen(
    @Root() { chosenId, chosenIsGone }: StoredDecision,
    @Ctx() context: RequestContext,
  ): Promise<StoredBelief | undefined> {
    return chosenId === undefined || chosenIsGone ? undefined : readerOf(context).findBelief(chosenId);
  }

  @FieldResolver(() => Person, {
    nullable: true,
    description: 'Who recorded it, unless they have been erased.',
  })
  by(@Root() { byId }: StoredDecision, @Ctx() context: RequestContext): Promise<Person | undefined> {
    return findPerson(context, byId);
  }

  @FieldResolver(() => Float, {
    nullable: true,
    description: 'The margin of the same choice today. Null if its option has gone.',
  })
  async marginNow(
    @Root() decision: StoredDecision,
    @Ctx() context: RequestContext,
  ): Promise<number | undefined> {
    return presentMargin((await this.question(decision, context)).options, decision);
  }

  @FieldResolver(() => Boolean, {
    description: `Whether its margin is now ${STALE_DROP} points or more below what it was, or its option has gone.`,
  })
  async stale(@Root() decision: StoredDecision, @Ctx() context: RequestContext): Promise<boolean> {
    return hasGoneStale(decision, await this.marginNow(decision, context));
  }

  @FieldResolver(() => String, {
    description:
      "The question's report at that moment, without any statement that is held now or was deleted while held.",
  })
  report(@Root() decision: StoredDecision, @Ctx() context: RequestContext): Promise<string> {
    return reportOfDecision(context, decision);
  }
}

@Resolver(() => Belief)
export class OptionResolver {
  @FieldResolver(() => [DebateQuestion], {
    description: 'The questions that it is an option of, the newest first.',
  })
  questions(@Root() belief: StoredBelief, @Ctx() context: RequestContext): Promise<StoredQuestion[]> {
    return readerOf(context).questions.answeredBy(belief);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description:
      'One Markdown page: its verdict, its main reasons, what would change it, and the objections that nobody has answered.',
  })
  report(@Root() belief: StoredBelief, @Ctx() context: RequestContext): Promise<string> {
    return reportOnBelief(context, belief);
  }
}
