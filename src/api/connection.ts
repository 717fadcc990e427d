import { ArgsType, type ClassType, Directive, Field, Int, ObjectType } from 'type-graphql';
import { LIMITS } from '../common/limits.js';
import type { PageRequest } from '../common/paging.js';
import { Cost } from './schema-helpers.js';

@ArgsType()
export class PageArgs implements PageRequest {
  @Field(() => Int, { defaultValue: 20, description: `How many to return, at most ${LIMITS.pageSize}.` })
  first!: number;

  @Field(() => String, { nullable: true, description: 'The cursor after which to go on.' })
  after?: string | null;
}

@Directive('@shareable')
@ObjectType({ description: 'Where a page stands in its list.', simpleResolvers: true })
class PageInfo {
  @Field(() => Boolean, { description: 'Whether more follow this page.' })
  hasNextPage!: boolean;

  @Field(() => Boolean, { description: 'Whether this page was asked for after a cursor.' })
  hasPreviousPage!: boolean;

  @Field(() => String, { nullable: true, description: 'The cursor of its first edge.' })
  startCursor?: string;

  @Field(() => String, { nullable: true, description: 'The cursor of its last edge: pass it as `after`.' })
  endCursor?: string;
}

type TypeThunk = () => object;

/** Declares `<name>Edge`. */
function edgeType(name: string, node: TypeThunk): ClassType {
  @ObjectType(`${name}Edge`, { description: 'An item of a list, with its place.', simpleResolvers: true })
  class Edge {
    @Field(() => String, { description: 'Pass it as `after` to go on from here.' })
    cursor!: string;

    @Field(node, { description: 'The item.' })
    node!: unknown;
  }
  return Edge;
}

/** Declares `<name>Connection`, the GraphQL type of a `Page`. */
export function connectionType(
  name: string,
  node: TypeThunk,
  edge: object = edgeType(name, node),
): ClassType {
  @ObjectType(`${name}Connection`, { description: 'One page of a list.', simpleResolvers: true })
  class Connection {
    @Cost({ isCounted: true })
    @Field(() => [edge], { description: 'The items, each with its cursor.' })
    edges!: unknown[];

    @Cost({ isCounted: true })
    @Field(() => [node()], { description: 'The items alone.' })
    nodes!: unknown[];

    @Field(() => PageInfo, { description: 'Where this page stands.' })
    pageInfo!: PageInfo;

    @Field(() => Int, { description: 'How many items the whole list has.' })
    totalCount!: number;
  }
  return Connection;
}
