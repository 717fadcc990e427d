import { Arg, Ctx, Directive, Field, ID, ObjectType, Query, Resolver } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { id as anId, list, validate } from '../../common/validation.js';
import { findPerson } from '../service/people.js';

@Directive('@key(fields: "id")')
@ObjectType({
  description: 'Someone who takes part. A person is created when their id is first used in a space.',
  simpleResolvers: true,
})
export class Person {
  @Field(() => ID, { description: 'The subject of their token.' })
  id!: string;

  @Directive('@shareable')
  @Field(() => String, {
    nullable: true,
    description: 'Their name, from their token, an invitation or an imported file.',
  })
  name?: string;
}

@Resolver(() => Person)
export class PersonResolver {
  @Query(() => Person, { nullable: true, description: 'The person with this id.' })
  person(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'Their id.' }) id: string,
  ): Promise<Person | undefined> {
    return findPerson(context, validate(anId, id, 'id'));
  }

  @Query(() => [Person], {
    nullable: 'items',
    description: 'The people with these ids, and null for an unknown id.',
  })
  people(
    @Ctx() context: RequestContext,
    @Arg('ids', () => [ID], { description: 'Their ids.' }) ids: string[],
  ): Promise<(Person | undefined)[]> {
    return Promise.all(validate(list(anId), ids, 'ids').map((id) => findPerson(context, id)));
  }

  @Query(() => Person, { nullable: true, description: "The token's holder, or null without a token." })
  currentPerson(@Ctx() context: RequestContext): Promise<Person | undefined> {
    return findPerson(context, context.viewer?.id);
  }

  @Query(() => [String], {
    description: "The caller's roles in this space, by which a client can tell which controls to show.",
  })
  currentRoles(@Ctx() context: RequestContext): readonly string[] {
    return context.viewer?.roles ?? [];
  }
}
