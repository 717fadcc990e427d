import { Field, ID, Int, ObjectType } from 'type-graphql';
import { connectionType } from '../../api/connection.js';
import { DateTime } from '../../api/scalars.js';
import type { Member } from '../store/members.js';

export const ROLES_ARE =
  'Any of contributor, agent, issuer, verifier, moderator and admin. With none, a member may read.';

@ObjectType({
  description: "One team's or one class's debates, concepts, people and receipts. Spaces share nothing.",
  simpleResolvers: true,
})
export class GraphSpace {
  @Field(() => ID, { description: 'Its name in addresses, such as `/spaces/ID/graphql`.' })
  id!: string;

  @Field(() => String, { description: 'What people call it.' })
  name!: string;

  @Field(() => Boolean, { description: 'Whether only its members may read it.' })
  private!: boolean;
}

@ObjectType({ description: 'Someone who belongs to a space.', simpleResolvers: true })
export class SpaceMember {
  @Field(() => ID, { description: 'Their id as a person in this space.' })
  personId!: string;

  @Field(() => String, { nullable: true, description: 'Their name, once it is known.' })
  name?: string;

  @Field(() => [String], { description: ROLES_ARE })
  roles!: string[];

  @Field(() => DateTime, { description: 'When they became a member.' })
  joinedAt!: Date;
}

export function asSpaceMember({ id, name, roles, joinedAt }: Member): SpaceMember {
  return { personId: id, name, roles, joinedAt };
}

export const SpaceMemberConnection = connectionType('SpaceMember', () => SpaceMember);

@ObjectType({ description: 'A code that makes its holder a member of a space.', simpleResolvers: true })
export class SpaceInvitation {
  @Field(() => ID, { description: 'Give it to `revokeSpaceInvitation`.' })
  id!: string;

  @Field(() => String, {
    nullable: true,
    description: 'Only in the answer that creates it. The link to pass on is `/spaces/ID/#invitation=CODE`.',
  })
  code?: string;

  @Field(() => [String], { description: 'The roles that it gives.' })
  roles!: string[];

  @Field(() => ID, { nullable: true, description: 'If it is a sign-in link, the person whom it signs in.' })
  personId?: string;

  @Field(() => DateTime, { description: 'When it stops working.' })
  expiresAt!: Date;

  @Field(() => Int, { description: 'How often it can still be accepted.' })
  usesLeft!: number;
}

@ObjectType({ description: 'What accepting an invitation has given.', simpleResolvers: true })
export class SpaceAdmission {
  @Field(() => ID, { description: 'The space that they are now in.' })
  spaceId!: string;

  @Field(() => ID, { description: "The caller's id as a person in that space." })
  personId!: string;

  @Field(() => String, {
    nullable: true,
    description: 'A token that counts in that space alone, if the caller needs one. It lasts a year.',
  })
  token?: string;
}

@ObjectType({ description: 'What accepting an invitation would give.', simpleResolvers: true })
export class SpaceInvitationOffer {
  @Field(() => ID, { description: 'The space that it is for.' })
  spaceId!: string;

  @Field(() => String, { description: 'What people call that space.' })
  spaceName!: string;

  @Field(() => [String], { description: 'The roles that it gives.' })
  roles!: string[];

  @Field(() => String, {
    nullable: true,
    description: 'The name of the person whom it signs its holder in as, if any.',
  })
  personName?: string;
}
