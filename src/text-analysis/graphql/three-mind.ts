import { Arg, Ctx, Field, FieldResolver, Float, Int, ObjectType, Query, Resolver, Root } from 'type-graphql';
import { Cost, enumType, MODEL_COST } from '../../api/schema-helpers.js';
import { LIMITS } from '../../common/limits.js';
import { checkFirst } from '../../common/paging.js';
import { Statement } from '../../debate/graphql/statement.js';
import type { WorkBudget } from '../../common/work-budget.js';
import type { StoredStatement } from '../../debate/nodes.js';
import type { Embedder } from '../../embedding/embedder.js';
import type { Lean, TextAnalysis } from '../core/analysis.js';
import { readThreeMind } from '../service/three-mind.js';

const HOW_MANY = `How many, at most ${LIMITS.mapSize.toLocaleString('en')}.`;
const NEEDS_MODEL = 'Without the language model it gives UNAVAILABLE.';

const MindStrandEnum = enumType<Lean>('MindStrand', 'One of the two things that a text is scored for.', {
  FACTUAL: 'Claims, evidence, mechanisms and measurements. It is a style, and says nothing of truth.',
  FELT: 'Emotion, care, and what is at stake.',
});

@ObjectType({ description: 'A sentence of prose, with its scores.', simpleResolvers: true })
class MindLine {
  @Field(() => Int, { description: 'The line on which it starts, counted from 1. Sentences may share one.' })
  number!: number;

  @Field(() => String, { description: 'The sentence, without markup.' })
  text!: string;

  @Field(() => Float, { description: 'How factual it sounds, from 0 to 1. From 0.5 it is strong.' })
  factual!: number;

  @Field(() => Float, { description: 'How felt it sounds, from 0 to 1. From 0.5 it is strong.' })
  felt!: number;

  @Field(() => Float, { description: 'The lesser of `factual` and `felt`.' })
  wise!: number;

  @Field(() => Float, { description: 'The difference between `factual` and `felt`.' })
  gap!: number;

  @Field(() => MindStrandEnum, {
    nullable: true,
    description: 'Whether it is more factual or more felt. Null unless it is one of the `tensions`.',
  })
  leans?: Lean;

  @Field(() => String, {
    nullable: true,
    description: 'A question for the writer. Null unless it is one of the `tensions`.',
  })
  nudge?: string;
}

@ObjectType({
  description: 'How factual and how felt a text sounds. It has no effect on any verdict.',
  simpleResolvers: true,
})
class ThreeMind {
  @Field(() => Float, { description: 'How factual it sounds, from 0 to 10. That is a style, and not truth.' })
  factual!: number;

  @Field(() => Float, {
    description: 'How felt it sounds, from 0 to 10. This is the less reliable of the two.',
  })
  felt!: number;

  @Field(() => Float, { description: 'The lesser of `factual` and `felt`.' })
  wise!: number;

  @Field(() => Boolean, {
    description:
      'Whether factual is above 5 and felt from 1.5 to 3.5. It only asks for a look at the tensions: a sincere text can raise it.',
  })
  blackFlag!: boolean;

  @Field(() => String, { description: 'One line for the writer.' })
  nudge!: string;

  @Field(() => Int, { description: 'How many sentences were scored.' })
  lineCount!: number;

  @Field(() => Int, { description: 'How many sentences are strongly factual and strongly felt.' })
  convergenceCount!: number;

  @Field(() => Int, { description: 'How many sentences are `tensions`.' })
  tensionCount!: number;
}

@Resolver(() => ThreeMind)
class ThreeMindResolver {
  @Cost(MODEL_COST)
  @Query(() => ThreeMind, {
    nullable: true,
    description: `Scores any text, and stores nothing. ${NEEDS_MODEL}`,
  })
  threeMind(
    @Ctx('embedder') embedder: Embedder,
    @Ctx('budget') budget: WorkBudget,
    @Arg('text', () => String, {
      description: `Markdown or plain text in English, of at most ${LIMITS.scanCharacters.toLocaleString('en')} characters.`,
    })
    text: string,
    @Arg('factual', () => Float, {
      nullable: true,
      description: "Replaces the factual lens's correction, which is near 1. More gives higher scores.",
    })
    factual?: number | null,
    @Arg('felt', () => Float, { nullable: true, description: 'The same for the felt lens.' })
    felt?: number | null,
  ): Promise<TextAnalysis> {
    return readThreeMind(embedder, { text, factual, felt }, budget);
  }

  @Cost({ firstLimit: 'mapSize' })
  @FieldResolver(() => [MindLine], { description: 'The scored sentences, in order.' })
  lines(
    @Root() { lines }: TextAnalysis,
    @Arg('first', () => Int, { defaultValue: 100, description: HOW_MANY }) first: number,
    @Arg('fromLine', () => Int, {
      nullable: true,
      description: 'Leaves out those that start before this line.',
    })
    fromLine?: number | null,
  ): MindLine[] {
    return lines.filter(({ number }) => number >= (fromLine ?? 1)).slice(0, checkFirst(first, 'mapSize'));
  }

  @Cost({ firstLimit: 'mapSize' })
  @FieldResolver(() => [MindLine], {
    description: 'The sentences that are strongly factual and strongly felt, the highest `wise` first.',
  })
  convergences(
    @Root() { convergences }: TextAnalysis,
    @Arg('first', () => Int, { defaultValue: 10, description: HOW_MANY }) first: number,
  ): MindLine[] {
    return convergences.slice(0, checkFirst(first, 'mapSize'));
  }

  @Cost({ firstLimit: 'mapSize' })
  @FieldResolver(() => [MindLine], {
    description:
      'The sentences that are strongly factual or strongly felt but not both, with a gap of 0.3 or more, the widest first.',
  })
  tensions(
    @Root() { tensions }: TextAnalysis,
    @Arg('first', () => Int, { defaultValue: 10, description: HOW_MANY }) first: number,
  ): MindLine[] {
    return tensions.slice(0, checkFirst(first, 'mapSize'));
  }
}

@Resolver(() => Statement)
class StatementMindResolver {
  @Cost(MODEL_COST)
  @FieldResolver(() => ThreeMind, {
    nullable: true,
    description: `How factual and how felt its text sounds. ${NEEDS_MODEL}`,
  })
  threeMind(
    @Root() { text }: StoredStatement,
    @Ctx('embedder') embedder: Embedder,
    @Ctx('budget') budget: WorkBudget,
  ): Promise<TextAnalysis> {
    return readThreeMind(embedder, { text }, budget);
  }
}

export const ThreeMindResolvers = [ThreeMindResolver, StatementMindResolver] as const;
