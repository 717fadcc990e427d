import { Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import { connectionType } from '../../api/connection.js';
import { DateTime } from '../../api/scalars.js';
import { type InputOf, OWN_ID, type Serves } from '../../api/schema-helpers.js';
import type { evidenceInput } from '../model/inputs.js';
import type { StoredEvidence } from '../nodes.js';

export const RATED =
  "From 0 to 100. A moderator's figure overrides all ratings. Anyone else's counts as one rating.";

@ObjectType({ description: 'A source that backs an argument.', simpleResolvers: true })
export class Evidence {
  @Field(() => ID, { description: 'Unique among the evidence of its space.' })
  id!: string;

  @Field(() => String, { description: 'What the source is.' })
  title!: string;

  @Field(() => String, { nullable: true, description: 'Where to find it.' })
  url?: string;

  @Field(() => Float, {
    description: 'How good a source it is, from 0 to 100: as given, or from its ratings.',
  })
  quality!: number;

  @Field(() => DateTime, { nullable: true, description: 'When it appeared.' })
  publishedAt?: Date;

  @Field(() => Int, { description: 'How many people have verified it.' })
  verified!: number;

  @Field(() => Int, { description: 'How many people have disputed it.' })
  disputed!: number;

  @Field(() => Float, {
    description:
      'From 0 to 100. It starts at 50, gains 10 for each person who verified it, and loses 10 for each who disputed it.',
  })
  credibility!: number;

  @Field(() => Boolean, {
    description:
      'Whether it repeats an earlier source of its argument, by URL or, if it has none, by title. It then counts in no score.',
  })
  repeated!: boolean;
}

export type EvidenceSource = Serves<StoredEvidence, Evidence>;

export const EvidenceConnection = connectionType('Evidence', () => Evidence);

@InputType({ description: 'A new piece of evidence.' })
export class EvidenceInput implements InputOf<typeof evidenceInput> {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id!: string | undefined;

  @Field(() => String, { description: 'What the source is.' })
  title!: string;

  @Field(() => String, {
    nullable: true,
    description: 'Where to find it: an http, https, ftp, doi or urn address.',
  })
  url!: string | undefined;

  @Field(() => Float, { nullable: true, description: `How good a source it is. ${RATED}` })
  quality!: number | undefined;

  @Field(() => DateTime, { nullable: true, description: 'When it appeared. Not in the future.' })
  publishedAt!: Date | undefined;
}
