import { Arg, Ctx, ID, Mutation, Resolver } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { OWN_ID } from '../../api/schema-helpers.js';
import type { StoredDecision, StoredQuestion } from '../../debate/nodes.js';
import { readerOf } from '../../debate/reader.js';
import { createQuestion, deleteQuestion, recordDecision, updateQuestion } from '../service/questions.js';
import { DebateQuestion, QuestionDecision } from './types.js';

@Resolver()
export class QuestionMutations {
  @Mutation(() => DebateQuestion, {
    description: 'Asks a question. Any contributor may then add an option, by `createBelief`.',
  })
  async createDebateQuestion(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { nullable: true, description: OWN_ID }) id: string | null,
    @Arg('text', () => String, { description: 'What it asks.' }) text: string,
    @Arg('optionIds', () => [ID], { nullable: true, description: 'Beliefs that answer it.' })
    optionIds: string[] | null,
  ): Promise<StoredQuestion> {
    return readerOf(context).questions.get(await createQuestion(context, { id, text, optionIds }));
  }

  @Mutation(() => DebateQuestion, {
    description: 'Changes a question. What is left out stays. For its author and for moderators.',
  })
  async updateDebateQuestion(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The question.' }) id: string,
    @Arg('text', () => String, { nullable: true, description: 'What it asks.' }) text: string | null,
    @Arg('optionIds', () => [ID], {
      nullable: true,
      description: 'All its options. One that is dropped stays as a belief.',
    })
    optionIds: string[] | null,
  ): Promise<StoredQuestion> {
    return readerOf(context).questions.get(await updateQuestion(context, { id, text, optionIds }));
  }

  @Mutation(() => ID, {
    description: 'Deletes a question and its decisions, for good. Its options stay as beliefs.',
  })
  deleteDebateQuestion(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The question.' }) id: string,
  ): Promise<string> {
    return deleteQuestion(context, id);
  }

  @Mutation(() => QuestionDecision, {
    description:
      "Records a decision, with the margin and the report of this moment. For the question's author and for moderators.",
  })
  async recordDecision(
    @Ctx() context: RequestContext,
    @Arg('questionId', () => ID, { description: 'The question.' }) questionId: string,
    @Arg('chosenId', () => ID, {
      nullable: true,
      description: 'The option, which need not be the leader. Leave it out to choose none.',
    })
    chosenId: string | null,
    @Arg('rationale', () => String, { description: 'Why.' }) rationale: string,
  ): Promise<StoredDecision> {
    return readerOf(context).questions.getDecision(
      await recordDecision(context, { questionId, chosenId, rationale }),
    );
  }
}
