import { Arg, Args, ArgsType, Ctx, Field, Float, ID, InputType, Mutation, Resolver } from 'type-graphql';
import type { Call } from '../../api/call.js';
import { OWN_ID } from '../../api/descriptions.js';
import type { ConceptLinkType } from '../core/records.js';
import {
  createConcept,
  deleteConcept,
  linkConcepts,
  unlinkConcepts,
  updateConcept,
} from '../service/editing.js';
import { getConcept } from '../service/reading.js';
import { Concept } from './concept.js';
import { ConceptLinkTypeEnum } from './enums.js';

@InputType({ description: 'A new concept.' })
class ConceptInput {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id?: string;

  @Field(() => String, { description: 'What it is called.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'What it covers.' })
  description?: string;
}

@ArgsType()
class ChangeArgs {
  @Field(() => ID, { description: 'The concept.' })
  id!: string;

  @Field(() => String, { nullable: true, description: 'Its new name.' })
  name?: string;

  @Field(() => String, { nullable: true, description: 'Its new description. A null clears it.' })
  description?: string;
}

@ArgsType()
class EndsArgs {
  @Field(() => ID, { description: 'Where the link starts, such as the prerequisite.' })
  fromId!: string;

  @Field(() => ID, { description: 'Where it leads.' })
  toId!: string;

  @Field(() => ConceptLinkTypeEnum, { description: 'What it says of them.' })
  type!: ConceptLinkType;
}

@ArgsType()
class LinkArgs extends EndsArgs {
  @Field(() => Float, {
    nullable: true,
    description: 'The share of a signal that it passes on, from 0 to 1.',
  })
  inferenceStrength?: number;
}

@Resolver()
export class ConceptMutations {
  @Mutation(() => Concept, { description: 'Adds a concept.' })
  async createConcept(
    @Ctx('call') call: Call,
    @Arg('input', () => ConceptInput, { description: 'The concept.' }) input: ConceptInput,
  ): Promise<Concept> {
    return getConcept(call, await createConcept(call, input));
  }

  @Mutation(() => Concept, { description: 'Edits a concept. What is left out stays.' })
  async updateConcept(
    @Ctx('call') call: Call,
    @Args(() => ChangeArgs) changes: ChangeArgs,
  ): Promise<Concept> {
    return getConcept(call, await updateConcept(call, changes));
  }

  @Mutation(() => ID, {
    description:
      'Deletes a concept with its links and self-assessments, unless it has events or a bundle requires it.',
  })
  deleteConcept(
    @Ctx('call') call: Call,
    @Arg('id', () => ID, { description: 'The concept.' }) id: string,
  ): Promise<string> {
    return deleteConcept(call, id);
  }

  @Mutation(() => Concept, {
    description:
      'Links two concepts, or changes the strength of their link. Returns the one that it leads to.',
  })
  async linkConcepts(@Ctx('call') call: Call, @Args(() => LinkArgs) link: LinkArgs): Promise<Concept> {
    return getConcept(call, await linkConcepts(call, link));
  }

  @Mutation(() => Concept, { description: 'Removes a link. Returns the concept that it led to.' })
  async unlinkConcepts(@Ctx('call') call: Call, @Args(() => EndsArgs) link: EndsArgs): Promise<Concept> {
    return getConcept(call, await unlinkConcepts(call, link));
  }
}
