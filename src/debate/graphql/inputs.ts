// These classes declare the schema. The services check the values, by the rules in core/fields.ts.

import { Field, Float, ID, InputType } from 'type-graphql';
import { DateTime } from '../../api/scalars.js';
import { OWN_ID } from '../../api/schema-helpers.js';
import type { Stance } from '../model/records.js';
import { StanceEnum } from './enums.js';

const ABOUT = "The concepts that it is about. A belief's decide whose expertise counts beneath it.";
const RATED = "From 0 to 100. A moderator's figure stands as given; anyone else's is one rating.";

@InputType({ description: 'A new belief.' })
export class BeliefInput {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id?: string;

  @Field(() => String, { description: 'What it says.' })
  text!: string;

  @Field(() => String, { nullable: true, description: 'A short name for it.' })
  title?: string;

  @Field(() => [ID], { nullable: true, description: ABOUT })
  conceptIds?: string[];

  @Field(() => Float, {
    nullable: true,
    description: 'Its strength before any reason, from 0 to 100. By default 50.',
  })
  prior?: number;
}

@InputType({ description: 'A new piece of evidence.' })
export class EvidenceInput {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id?: string;

  @Field(() => String, { description: 'What the source is.' })
  title!: string;

  @Field(() => String, {
    nullable: true,
    description: 'Where to find it: an http, https, ftp, doi or urn address.',
  })
  url?: string;

  @Field(() => Float, { nullable: true, description: `How good a source it is. ${RATED}` })
  quality?: number;

  @Field(() => DateTime, { nullable: true, description: 'When it appeared. Not in the future.' })
  publishedAt?: Date;
}

@InputType({ description: 'A circumstance on which an argument depends.' })
class ArgumentConditionInput {
  @Field(() => String, { description: 'The circumstance.' })
  text!: string;

  @Field(() => Float, { description: 'How valid the argument is where it holds, from 0 to 100.' })
  validity!: number;
}

@InputType({ description: 'What is at stake for someone.' })
class StakeholderImpactInput {
  @Field(() => String, { description: 'Who is affected.' })
  stakeholder!: string;

  @Field(() => Float, { description: 'From -10, great harm, to 10, great benefit.' })
  magnitude!: number;
}

/** What an argument can be given, at first or later. */
@InputType()
abstract class ArgumentFields {
  @Field(() => String, { nullable: true, description: 'A short name for it.' })
  title?: string;

  @Field(() => [ID], { nullable: true, description: ABOUT })
  conceptIds?: string[];

  @Field(() => Float, { nullable: true, description: `How sound its logic is. ${RATED}` })
  coherence?: number;

  @Field(() => Float, { nullable: true, description: `How directly it bears on its target. ${RATED}` })
  linkage?: number;

  @Field(() => Float, { nullable: true, description: `How much it matters. ${RATED}` })
  importance?: number;

  @Field(() => [String], { nullable: true, description: 'The names of the fallacies that it commits.' })
  fallacies?: string[];

  @Field(() => [ArgumentConditionInput], {
    nullable: true,
    description: 'The circumstances on which it depends.',
  })
  conditions?: ArgumentConditionInput[];

  @Field(() => Float, {
    nullable: true,
    description: 'Its validity where none of its conditions holds, from 0 to 100.',
  })
  otherwiseValidity?: number;

  @Field(() => [StakeholderImpactInput], { nullable: true, description: 'Who stands to gain or lose.' })
  stakeholderImpacts?: StakeholderImpactInput[];
}

@InputType({ description: 'A new argument, and the statement that it bears on.' })
export class ArgumentInput extends ArgumentFields {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id?: string;

  @Field(() => String, { description: 'What it says.' })
  text!: string;

  @Field(() => ID, { description: 'The statement that it bears on.' })
  toId!: string;

  @Field(() => StanceEnum, { description: 'How it bears on that statement.' })
  stance!: Stance;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Makes it a premise of the argument that it supports, which then falls with it. You must be allowed to edit that argument.',
  })
  premise?: boolean;

  @Field(() => [EvidenceInput], { nullable: true, description: 'The sources that back it.' })
  evidence?: EvidenceInput[];

  @Field(() => ID, {
    nullable: true,
    description: 'A receipt whose response is exactly this text. An agent must give one.',
  })
  receiptHash?: string;

  @Field(() => DateTime, { nullable: true, description: 'An earlier date for it. For admins only.' })
  createdAt?: Date;
}

@InputType({ description: 'Changes to a statement. A field that is left out stays, and a null clears it.' })
export class StatementChanges extends ArgumentFields {
  @Field(() => String, { nullable: true, description: 'What it says. It cannot be cleared.' })
  text?: string;

  @Field(() => Float, {
    nullable: true,
    description: "A belief's strength before any reason, from 0 to 100.",
  })
  prior?: number;
}
