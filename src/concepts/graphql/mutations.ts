import { Arg, Args, ArgsType, Ctx, Field, Float, ID, InputType, Mutation, Resolver } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { OWN_ID } from '../../api/schema-helpers.js';
import type { AllFields } from '../../common/all-fields.js';
import type {
  ConceptChanges,
  ConceptLinkKey,
  ConceptLinkType,
  NewConcept,
  NewConceptLink,
} from '../core/records.js';
import {
  createConcept,
  deleteConcept,
  linkConcepts,
  unlinkConcepts,
  updateConcept,
} from '../service/editing.js';
import { getConcept } from '../service/lookup.js';
import { Concept } from './concept.js';
import { ConceptLinkTypeEnum } from './enums.js';

@InputType({ description: 'A new concept.' })
class ConceptInput implements AllFields<NewConcept, ConceptInput> {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id?: string;

  @Field(() => String, { description: 'What it is called.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'What it covers.' })
  description?: string;
}

@ArgsType()
class ChangeArgs implements AllFields<ConceptChanges, ChangeArgs> {
  @Field(() => ID, { description: 'The concept.' })
  id!: string;

  @Field(() => String, { nullable: true, description: 'Its new name.' })
  name?: string;

  @Field(() => String, { nullable: true, description: 'Its new description. A null clears it.' })
  description?: string;
}

@ArgsType()
class ConceptLinkKeyArgs implements AllFields<ConceptLinkKey, ConceptLinkKeyArgs> {
  @Field(() => ID, { description: 'Where the link starts, such as the prerequisite.' })
  fromId!: string;

  @Field(() => ID, { description: 'Where it leads.' })
  toId!: string;

  @Field(() => ConceptLinkTypeEnum, { description: 'What it says of them.' })
  type!: ConceptLinkType;
}

@ArgsType()
class ConceptLinkArgs extends ConceptLinkKeyArgs implements AllFields<NewConceptLink, ConceptLinkArgs> {
  @Field(() => Float, {
    nullable: true,
    description: 'How much of the trust in one concept carries over to the other, from 0 to 1.',
  })
  inferenceStrength?: number;
}

@Resolver()
export class ConceptMutations {
  @Mutation(() => Concept, { description: 'Adds a concept.' })
  async createConcept(
    @Ctx() context: RequestContext,
    @Arg('input', () => ConceptInput, { description: 'The concept.' }) input: ConceptInput,
  ): Promise<Concept> {
    return getConcept(context, await createConcept(context, input));
  }

  @Mutation(() => Concept, { description: 'Edits a concept. What is left out stays.' })
  async updateConcept(
    @Ctx() context: RequestContext,
    @Args(() => ChangeArgs) changes: ChangeArgs,
  ): Promise<Concept> {
    return getConcept(context, await updateConcept(context, changes));
  }

  @Mutation(() => ID, {
    description:
      'Deletes a concept with its links and self-assessments, unless it has events or a bundle requires it.',
  })
  deleteConcept(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The concept.' }) id: string,
  ): Promise<string> {
    return deleteConcept(context, id);
  }

  @Mutation(() => Concept, {
    description:
      'Links two concepts, or changes the strength of their link. Returns the one that it leads to.',
  })
  async linkConcepts(
    @Ctx() context: RequestContext,
    @Args(() => ConceptLinkArgs) link: ConceptLinkArgs,
  ): Promise<Concept> {
    return getConcept(context, await linkConcepts(context, link));
  }

  @Mutation(() => Concept, { description: 'Removes a link. Returns the concept that it led to.' })
  async unlinkConcepts(
    @Ctx() context: RequestContext,
    @Args(() => ConceptLinkKeyArgs) link: ConceptLinkKeyArgs,
  ): Promise<Concept> {
    return getConcept(context, await unlinkConcepts(context, link));
  }
}
