import { Args, Ctx, Field, FieldResolver, ID, Int, ObjectType, Query, Resolver, Root } from 'type-graphql';
import { connectionType, PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import type { Page } from '../../common/paging.js';
import { Belief } from '../../debate/graphql/fields.js';
import type { StoredBelief } from '../../debate/nodes.js';
import { LEADING_BELIEFS, type ListedDocument, readerOf } from '../../debate/reader.js';

@ObjectType({ description: 'An imported file that has beliefs.', simpleResolvers: true })
class DebateDocument {
  @Field(() => ID, {
    description: 'The `documentId` that it was imported under, usually the name of its file.',
  })
  id!: string;

  @Field(() => Int, { description: 'How many beliefs it has. `beliefs(documentId:)` lists them.' })
  beliefCount!: number;
}

const DebateDocumentConnection = connectionType('DebateDocument', () => DebateDocument);

@Resolver(() => DebateDocument)
export class DocumentResolver {
  @Query(() => DebateDocumentConnection, {
    description: 'The imported files that have beliefs, the one with the newest belief first.',
  })
  debateDocuments(
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Page<ListedDocument>> {
    return readerOf(context).documents(page);
  }

  @FieldResolver(() => [Belief], {
    description: `Up to ${LEADING_BELIEFS} of its beliefs: those with the most direct reasons, in that order.`,
  })
  async leadingBeliefs(
    @Root() { leadingIds }: ListedDocument,
    @Ctx() context: RequestContext,
  ): Promise<StoredBelief[]> {
    const beliefs = await Promise.all(leadingIds.map((id) => readerOf(context).findBelief(id)));
    return beliefs.filter((belief) => belief !== undefined);
  }
}
