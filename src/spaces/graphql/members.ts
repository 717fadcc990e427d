import { Arg, Args, ArgsType, Ctx, Field, ID, Int, Mutation, Query, Resolver } from 'type-graphql';
import type { Tokens } from '../../access/tokens.js';
import type { Bearer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import type { Runtimes } from '../../db/runtimes.js';
import { acceptInvitation, createInvitation, readOffer, revokeInvitation } from '../service/invitations.js';
import { removeMember, setMember } from '../service/members.js';
import {
  asSpaceMember,
  ROLES_ARE,
  SpaceAdmission,
  SpaceInvitation,
  SpaceInvitationOffer,
  SpaceMember,
} from './types.js';

@ArgsType()
class InvitationArgs {
  @Field(() => [String], { description: ROLES_ARE })
  roles!: string[];

  @Field(() => Int, { defaultValue: 7, description: 'How long it works, at most 365.' })
  days!: number;

  @Field(() => Int, { defaultValue: 1, description: 'How often it can be accepted, at most 10,000.' })
  uses!: number;

  @Field(() => ID, {
    nullable: true,
    description: 'Signs its holder in as this person, who must never have used a token of their own here.',
  })
  personId?: string | null;
}

@Resolver()
export class MemberResolver {
  @Mutation(() => SpaceMember, {
    description: "Makes someone a member of the request's space, or replaces their roles.",
  })
  async setSpaceMember(
    @Ctx() context: RequestContext,
    @Arg('personId', () => ID, { description: 'The subject of their token.' }) personId: string,
    @Arg('roles', () => [String], { description: ROLES_ARE }) roles: string[],
  ): Promise<SpaceMember> {
    return asSpaceMember(await setMember(context, { personId, roles }));
  }

  @Mutation(() => ID, {
    description: 'Ends a membership. What they wrote stays. Any member may remove themselves.',
  })
  removeSpaceMember(
    @Ctx() context: RequestContext,
    @Arg('personId', () => ID, { description: 'The member.' }) personId: string,
  ): Promise<string> {
    return removeMember(context, personId);
  }

  @Mutation(() => SpaceInvitation, { description: "Makes an invitation to the request's space." })
  createSpaceInvitation(
    @Ctx() context: RequestContext,
    @Ctx('tokens') tokens: Tokens,
    @Args(() => InvitationArgs) request: InvitationArgs,
  ): Promise<SpaceInvitation> {
    return createInvitation(context, tokens, request);
  }

  @Mutation(() => ID, { description: 'Makes an invitation stop working. Those who have accepted it stay.' })
  revokeSpaceInvitation(
    @Ctx() context: RequestContext,
    @Arg('id', () => ID, { description: 'The invitation.' }) id: string,
  ): Promise<string> {
    return revokeInvitation(context, id);
  }

  @Query(() => SpaceInvitationOffer, {
    nullable: true,
    description:
      'What a code is for, or null if it does not work. Like `acceptInvitation`, it needs no token.',
  })
  spaceInvitationOffer(
    @Ctx() { view }: RequestContext,
    @Ctx('runtimes') runtimes: Runtimes,
    @Arg('code', () => String, { description: "The invitation's code." }) code: string,
  ): Promise<SpaceInvitationOffer | undefined> {
    return readOffer(runtimes, code, view.now);
  }

  @Mutation(() => SpaceAdmission, {
    description:
      'Joins the space that a code is for. Send it to `/graphql`. It needs no token, even where all else does.',
  })
  acceptInvitation(
    @Ctx('runtimes') runtimes: Runtimes,
    @Ctx('tokens') tokens: Tokens,
    @Ctx('token') token: Bearer | undefined,
    @Arg('code', () => String, { description: "The invitation's code." }) code: string,
    @Arg('name', () => String, { nullable: true, description: 'What to call someone who has no name yet.' })
    name: string | null,
  ): Promise<SpaceAdmission> {
    return acceptInvitation({ runtimes, tokens }, token, { code, name });
  }
}
