import { Arg, Args, ArgsType, Ctx, Field, ID, Mutation, Resolver } from 'type-graphql';
import type { RequestContext } from '../../api/request-context.js';
import type { Stance } from '../model/records.js';
import { linkStatements, unlinkStatements } from '../service/links.js';
import { getStatement } from '../service/reading.js';
import {
  createArgument,
  createBelief,
  deleteStatement,
  recalculateBelief,
  updateStatement,
} from '../service/statements.js';
import type { StoredStatement } from '../store/nodes.js';
import { Argument } from './argument.js';
import { Belief } from './belief.js';
import { StanceEnum } from './enums.js';
import { ArgumentInput, BeliefInput, StatementChanges } from './inputs.js';
import { Statement } from './statement.js';

@ArgsType()
class EndsArgs {
  @Field(() => ID, { description: 'The reason.' })
  fromId!: string;

  @Field(() => ID, { description: 'What it bears on.' })
  toId!: string;
}

@ArgsType()
class LinkArgs extends EndsArgs {
  @Field(() => StanceEnum, { description: 'How it bears on it.' })
  stance!: Stance;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Whether the reason is a premise of the argument that it supports. Left out, a link keeps its flag. To change it, you must be allowed to edit that argument.',
  })
  premise?: boolean;
}

@Resolver()
export class StatementMutations {
  @Mutation(() => Belief, { description: 'Puts a claim up for debate.' })
  async createBelief(
    @Ctx('context') context: RequestContext,
    @Arg('input', () => BeliefInput, { description: 'The belief.' }) input: BeliefInput,
  ): Promise<StoredStatement> {
    return getStatement(context, await createBelief(context, input));
  }

  @Mutation(() => Argument, { description: 'Gives a reason for or against a statement.' })
  async createArgument(
    @Ctx('context') context: RequestContext,
    @Arg('input', () => ArgumentInput, { description: 'The argument.' }) input: ArgumentInput,
  ): Promise<StoredStatement> {
    return getStatement(context, await createArgument(context, input));
  }

  @Mutation(() => Statement, {
    description: 'Edits a statement. Its author may, until someone else has taken it up.',
  })
  async updateStatement(
    @Ctx('context') context: RequestContext,
    @Arg('id', () => ID, { description: 'The statement.' }) id: string,
    @Arg('input', () => StatementChanges, { description: 'The changes.' }) input: StatementChanges,
  ): Promise<StoredStatement> {
    return getStatement(context, await updateStatement(context, id, input));
  }

  @Mutation(() => ID, { description: 'Deletes a statement, and the arguments that then reach no belief.' })
  deleteStatement(
    @Ctx('context') context: RequestContext,
    @Arg('id', () => ID, { description: 'The statement.' }) id: string,
  ): Promise<string> {
    return deleteStatement(context, id);
  }

  @Mutation(() => Statement, {
    description:
      'Makes one statement a reason for another, and returns the target. If the two are already linked, this changes the link. ' +
      "A contributor's new link is unconfirmed until a moderator makes it again with the same stance.",
  })
  async linkStatements(
    @Ctx('context') context: RequestContext,
    @Args(() => LinkArgs) link: LinkArgs,
  ): Promise<StoredStatement> {
    return getStatement(context, await linkStatements(context, link));
  }

  @Mutation(() => Statement, {
    description:
      'Removes a link, unless an argument would then reach no belief. Returns the statement borne on.',
  })
  async unlinkStatements(
    @Ctx('context') context: RequestContext,
    @Args(() => EndsArgs) ends: EndsArgs,
  ): Promise<StoredStatement> {
    return getStatement(context, await unlinkStatements(context, ends));
  }

  @Mutation(() => Belief, {
    description:
      'Scores a belief and all beneath it from scratch. Only edits made by hand in Neo4j call for it.',
  })
  async recalculateBelief(
    @Ctx('context') context: RequestContext,
    @Arg('id', () => ID, { description: 'The belief.' }) id: string,
  ): Promise<StoredStatement> {
    return getStatement(context, await recalculateBelief(context, id));
  }
}
