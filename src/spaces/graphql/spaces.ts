import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Bearer } from '../../access/viewer.js';
import { PageArgs } from '../../api/connection.js';
import type { RequestContext } from '../../api/request-context.js';
import { mapPage, type Page } from '../../common/paging.js';
import type { Runtimes } from '../../db/runtimes.js';
import { listInvitations } from '../service/invitations.js';
import { listMembers } from '../service/members.js';
import {
  createSpace,
  currentSpace,
  deleteSpace,
  mySpaces,
  type SeenSpace,
  updateSpace,
} from '../service/spaces.js';
import {
  asSpaceMember,
  GraphSpace,
  SpaceInvitation,
  type SpaceMember,
  SpaceMemberConnection,
} from './types.js';

const PRIVATE = 'Whether only its members may read it.';

@Resolver(() => GraphSpace)
export class SpaceResolver {
  @Query(() => GraphSpace, { description: 'The space that this request was sent to.' })
  currentSpace(@Ctx() context: RequestContext): Promise<SeenSpace> {
    return currentSpace(context);
  }

  @Query(() => [GraphSpace], { description: 'The spaces of which the caller is a member, by id.' })
  mySpaces(
    @Ctx() context: RequestContext,
    @Ctx('runtimes') runtimes: Runtimes,
    @Ctx('token') token: Bearer | undefined,
  ): Promise<SeenSpace[]> {
    return mySpaces(context, runtimes, token);
  }

  @Mutation(() => GraphSpace, {
    description: 'Makes a space, with the caller as its admin. Any token with a role may.',
  })
  createSpace(
    @Ctx() context: RequestContext,
    @Ctx('runtimes') runtimes: Runtimes,
    @Ctx('token') token: Bearer | undefined,
    @Arg('id', () => ID, { description: '1 to 63 of a-z, 0-9 and -. It cannot be changed.' }) id: string,
    @Arg('name', () => String, { description: 'What people call it.' }) name: string,
    @Arg('private', () => Boolean, { defaultValue: true, description: PRIVATE }) isPrivate: boolean,
  ): Promise<SeenSpace> {
    return createSpace(context, runtimes, token, { id, name, private: isPrivate });
  }

  @Mutation(() => GraphSpace, { description: "Changes the request's space. What is left out stays." })
  updateSpace(
    @Ctx() context: RequestContext,
    @Arg('name', () => String, { nullable: true, description: 'What people call it.' }) name: string | null,
    @Arg('private', () => Boolean, { nullable: true, description: PRIVATE }) isPrivate: boolean | null,
  ): Promise<SeenSpace> {
    return updateSpace(context, { name, private: isPrivate });
  }

  @Mutation(() => ID, { description: "Deletes the request's space with all that is in it, for good." })
  deleteSpace(
    @Ctx() context: RequestContext,
    @Ctx('runtimes') runtimes: Runtimes,
    @Arg('id', () => ID, { description: "The id of the request's space, as a confirmation." }) id: string,
  ): Promise<string> {
    return deleteSpace(context, runtimes, id);
  }

  @FieldResolver(() => [String], { description: "The caller's roles in it." })
  myRoles(@Root() { viewer }: SeenSpace): readonly string[] {
    return viewer?.roles ?? [];
  }

  @FieldResolver(() => SpaceMemberConnection, {
    nullable: true,
    description: 'The earliest first. For members.',
  })
  async members(@Root() space: SeenSpace, @Args(() => PageArgs) page: PageArgs): Promise<Page<SpaceMember>> {
    return mapPage(await listMembers(space.enter(), page), asSpaceMember);
  }

  @FieldResolver(() => [SpaceInvitation], { nullable: true, description: 'The open ones. For admins.' })
  invitations(@Root() space: SeenSpace): Promise<SpaceInvitation[]> {
    return listInvitations(space.enter());
  }
}
