import {
  Arg,
  Args,
  Ctx,
  Directive,
  Field,
  FieldResolver,
  Float,
  ID,
  Int,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { HOW_MANY } from '../../api/schema-helpers.js';
import type { AllFields } from '../../common/all-fields.js';
import type { Page } from '../../common/paging.js';
import type { ConceptLinkRecord, ConceptLinkType, ConceptRecord } from '../core/records.js';
import { findConcept, getConcept, listLinks, listNeighbours, searchConcepts } from '../service/lookup.js';
import { ConceptLinkTypeEnum } from './enums.js';

@Directive('@key(fields: "id")')
@ObjectType({ description: 'Something that a person can understand.', simpleResolvers: true })
export class Concept implements AllFields<ConceptRecord, Concept> {
  @Field(() => ID, { description: 'Unique among the concepts of its space.' })
  id!: string;

  @Field(() => String, { description: 'What it is called. Names may repeat.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'What it covers.' })
  description?: string;
}

export const ConceptConnection = connectionType('Concept', () => Concept);

@ObjectType({ description: 'A link from one concept to another.', simpleResolvers: true })
class ConceptLink implements AllFields<Omit<ConceptLinkRecord, 'fromId' | 'toId'>, ConceptLink> {
  @Field(() => Concept, { description: 'Where it starts, such as the prerequisite.' })
  from!: () => Promise<Concept>;

  @Field(() => Concept, { description: 'Where it leads.' })
  to!: () => Promise<Concept>;

  @Field(() => ConceptLinkTypeEnum, { description: 'What it says of them.' })
  type!: ConceptLinkType;

  @Field(() => Float, {
    description: 'How much of the trust in one concept carries over to the other, from 0 to 1.',
  })
  inferenceStrength!: number;
}

@Resolver(() => Concept)
export class ConceptResolver {
  @Query(() => Concept, { nullable: true, description: 'The concept with this id.' })
  concept(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'Its id.' }) id: string,
  ): Promise<Concept | undefined> {
    return findConcept(context, id);
  }

  @Query(() => ConceptConnection, { description: 'All concepts, or some of them, by name.' })
  concepts(
    @Ctx() context: RequestContext,
    @Arg('search', () => String, {
      nullable: true,
      description: 'Only those whose name or description has each of these words, or parts of words.',
    })
    search: string | null,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<Concept>> {
    return searchConcepts(context, search ?? '', page);
  }

  @FieldResolver(() => ConceptConnection, { description: 'What must be understood before it, by name.' })
  prerequisites(
    @Root() { id }: Concept,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<Concept>> {
    return listNeighbours(context, id, 'prerequisites', page);
  }

  @FieldResolver(() => ConceptConnection, { description: 'What it is a prerequisite of, by name.' })
  dependents(
    @Root() { id }: Concept,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<Concept>> {
    return listNeighbours(context, id, 'dependents', page);
  }

  @FieldResolver(() => [ConceptLink], { description: 'The links of every type that enter or leave it.' })
  async links(
    @Root() { id }: Concept,
    @Ctx() context: RequestContext,
    @Arg('first', () => Int, { defaultValue: 100, description: HOW_MANY })
    first: number,
  ): Promise<ConceptLink[]> {
    return (await listLinks(context, id, first)).map((link) => ({
      ...link,
      from: () => getConcept(context, link.fromId),
      to: () => getConcept(context, link.toId),
    }));
  }
}
