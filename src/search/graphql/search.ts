import { Args, ArgsType, Ctx, Field, Float, ID, Int, ObjectType, Query, Resolver } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import { Cost, HOW_MANY, MODEL_COST } from '../../api/schema-helpers.js';
import { Statement } from '../../debate/graphql/statement.js';
import type { Hit } from '../../debate/reader.js';
import type { Embedder } from '../../embedding/embedder.js';
import type { Indexer } from '../service/indexer.js';
import {
  LEAST_SIMILARITY,
  searchStatements,
  similarStatements,
  type TextRequest,
} from '../service/searching.js';

@ObjectType({
  description: 'A statement that was found. It is never one that is held.',
  simpleResolvers: true,
})
class StatementHit {
  @Field(() => Statement, { description: 'The statement.' })
  statement!: Statement;

  @Field(() => Float, {
    description:
      'In `searchStatements`, its relevance compared with the other hits. In `similarStatements`, the cosine similarity.',
  })
  score!: number;
}

@ArgsType()
abstract class ScopedArgs {
  @Field(() => String, { description: 'Any text. Nothing in it is an operator.' })
  text!: string;

  @Field(() => ID, { nullable: true, description: 'Only this statement and those beneath it.' })
  within?: string | null;
}

@ArgsType()
class SearchArgs extends ScopedArgs implements TextRequest {
  @Field(() => Int, { defaultValue: 10, description: HOW_MANY })
  first!: number;
}

@ArgsType()
class SimilarArgs extends ScopedArgs implements TextRequest {
  @Field(() => Int, { defaultValue: 5, description: HOW_MANY })
  first!: number;

  @Field(() => Float, {
    defaultValue: LEAST_SIMILARITY,
    description:
      'The lowest cosine similarity to accept, from -1 to 1. The default finds likely copies, and 0 finds the nearest few.',
  })
  minScore!: number;
}

@Resolver()
export class SearchResolver {
  @Query(() => [StatementHit], {
    nullable: true,
    description: 'Statements whose text or title has any of the words, the best first.',
  })
  searchStatements(
    @Ctx() context: RequestContext,
    @Args(() => SearchArgs) request: SearchArgs,
  ): Promise<Hit[]> {
    return searchStatements(context, request);
  }

  @Cost(MODEL_COST)
  @Query(() => [StatementHit], {
    nullable: true,
    description: 'Statements that may say the same, or its opposite: the nearest first. It needs the model.',
  })
  similarStatements(
    @Ctx() context: RequestContext,
    @Ctx('embedder') embedder: Embedder,
    @Ctx('indexer') indexer: Indexer,
    @Args(() => SimilarArgs) request: SimilarArgs,
  ): Promise<Hit[]> {
    return similarStatements(context, embedder, indexer, request);
  }
}
