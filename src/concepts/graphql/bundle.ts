import {
  Arg,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  InputType,
  Mutation,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import type { AllFields } from '../../common/all-fields.js';
import type { BundleRecord, RequirementRecord, TrustLevel } from '../core/records.js';
import { saveBundle } from '../service/editing.js';
import { findBundle, getBundle, getConcept } from '../service/lookup.js';
import { Concept } from './concept.js';
import { TrustLevelEnum } from './enums.js';

@InputType()
@ObjectType()
abstract class Threshold {
  @Field(() => TrustLevelEnum, { description: 'The least level that passes.' })
  minLevel!: TrustLevel;

  @Field(() => Float, {
    nullable: true,
    description: 'The least decayed confidence that passes, from 0 to 1.',
  })
  minConfidence?: number;
}

@InputType({ description: 'What a person must have shown of one concept.' })
class RequirementInput extends Threshold implements AllFields<RequirementRecord, RequirementInput> {
  @Field(() => ID, { description: 'The concept.' })
  conceptId!: string;
}

@ObjectType({ description: 'What a person must have shown of one concept.', simpleResolvers: true })
class Requirement extends Threshold implements AllFields<Omit<RequirementRecord, 'conceptId'>, Requirement> {}

@ObjectType({ description: 'A named set of requirements, such as those for a task.', simpleResolvers: true })
class ConceptBundle implements AllFields<BundleRecord, ConceptBundle> {
  @Field(() => String, { description: 'Unique among the bundles of its space.' })
  name!: string;

  @Field(() => [Requirement], { description: 'A person is ready who meets them all.' })
  required!: RequirementRecord[];
}

@Resolver(() => Requirement)
export class BundleResolver {
  @Query(() => ConceptBundle, { nullable: true, description: 'The bundle with this name.' })
  conceptBundle(
    @Ctx() context: RequestContext,
    @Arg('name', () => String, { description: 'Its name.' }) name: string,
  ): Promise<BundleRecord | undefined> {
    return findBundle(context, name);
  }

  @Mutation(() => ConceptBundle, { description: 'Creates a bundle, or replaces the one of that name.' })
  async saveConceptBundle(
    @Ctx() context: RequestContext,
    @Arg('name', () => String, { description: 'Its name.' }) name: string,
    @Arg('required', () => [RequirementInput], { description: 'Its requirements.' })
    required: RequirementInput[],
  ): Promise<BundleRecord> {
    return getBundle(context, await saveBundle(context, { name, required }));
  }

  @FieldResolver(() => Concept, { description: 'The concept.' })
  concept(@Root() { conceptId }: RequirementRecord, @Ctx() context: RequestContext): Promise<Concept> {
    return getConcept(context, conceptId);
  }
}
