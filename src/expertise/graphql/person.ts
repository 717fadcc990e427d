import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  Mutation,
  Resolver,
  Root,
} from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { getConcepts } from '../../concepts/service/lookup.js';
import { Person } from '../../people/graphql/person.js';
import { findPerson } from '../../people/service/people.js';
import { LearningStep } from '../../trust/graphql/guidance-types.js';
import { privately } from '../../trust/graphql/person.js';
import { type Goal, readExpertise, readPathTo, readSharing, shareExpertise } from '../service/expertise.js';

@ArgsType()
class GoalArgs implements Goal {
  @Field(() => ID, { nullable: true, description: 'The concept to reach.' })
  conceptId?: string | null;

  @Field(() => ID, { nullable: true, description: 'Or a belief, whose concepts are to be reached.' })
  beliefId?: string | null;
}

@Resolver(() => Person)
export class ExpertiseResolver {
  @Mutation(() => Person, {
    description:
      "Lets the caller's expertise weigh in their votes and arguments, earlier ones too, or stops it. Others can work it out from the scores.",
  })
  async shareExpertise(
    @Ctx() context: RequestContext,
    @Arg('share', () => Boolean, { description: 'Whether it is to weigh.' }) share: boolean,
  ): Promise<Person | undefined> {
    return findPerson(context, await shareExpertise(context, share));
  }

  @FieldResolver(() => Boolean, privately('Whether their expertise weighs in scores.'))
  sharesExpertise(@Root() { id }: Person, @Ctx() context: RequestContext): Promise<boolean> {
    return readSharing(context, id);
  }

  @FieldResolver(
    () => Float,
    privately(
      'Their mean decayed PROPORTIONAL confidence, now, on the concepts of the nearest beliefs at or above a statement.',
    ),
  )
  expertise(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Arg('statementId', () => ID, { description: 'The statement.' }) statementId: string,
  ): Promise<number> {
    return readExpertise(context, id, statementId);
  }

  @FieldResolver(
    () => [LearningStep],
    privately(
      'The concepts that they must still show to reach a goal, including the goal. Prerequisites come first.',
    ),
  )
  async learningPath(
    @Root() { id }: Person,
    @Ctx() context: RequestContext,
    @Args(() => GoalArgs) goal: GoalArgs,
  ): Promise<LearningStep[]> {
    const steps = await readPathTo(context, id, goal);
    return steps.map((ids) => ({ concepts: () => getConcepts(context, ids), circular: ids.length > 1 }));
  }
}
