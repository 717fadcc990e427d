// The GraphQL classes of what a statement carries, as it is read and as it is written. They declare the schema, and
// the services check the values. Each is tied to the table in model/fields.ts, so that an omission does not compile.

import { Directive, Field, Float, ID, InputType, Int, ObjectType } from 'type-graphql';
import { DateTime } from '../../api/scalars.js';
import { type InputOf, OWN_ID, type Serves } from '../../api/schema-helpers.js';
import type { argumentInput, beliefInput, statementChanges } from '../model/inputs.js';
import type { Stance } from '../model/records.js';
import type { StoredArgument, StoredBelief } from '../nodes.js';
import type { Lifecycle } from '../scoring/lifecycle.js';
import { LifecycleEnum, StanceEnum } from './enums.js';
import { EvidenceInput, RATED } from './evidence.js';
import { Statement } from './statement.js';

const ABOUT =
  'The concepts that it is about. The concepts of a belief decide whose expertise counts in its debate.';

@Directive('@key(fields: "id")')
@ObjectType({ implements: Statement, description: 'A claim that is up for debate.', simpleResolvers: true })
export class Belief {
  @Field(() => Float, {
    description: 'Its strength before any reason is given, from 0 to 100. It has no part in its standing.',
  })
  prior!: number;

  @Field(() => Float, {
    description:
      'A mean over its direct reasons, apart from refuted and outdated ones, from 0 to 100 and unrounded. A weak ' +
      'objection can raise it, so show `verdict` first.',
  })
  conclusionScore!: number;
}

@Directive('@key(fields: "id")')
@ObjectType({
  implements: Statement,
  description: 'Something that is said for or against a belief, or for or against another argument.',
  simpleResolvers: true,
})
export class Argument {
  @Field(() => Float, { description: 'How good it is, from 0 to 100: the weighted sum of its `factors`.' })
  reasonRank!: number;

  @Field(() => Float, {
    description:
      'Its ReasonRank, scaled by its lifecycle status. This is what counts in the ReasonRank or conclusion score above it.',
  })
  weightedScore!: number;

  @Field(() => Int, {
    description:
      'Its up votes or, if that is more, how many people verified its most verified source. An argument that a person wrote counts in a standing only as far as others back it.',
  })
  backers!: number;

  @Field(() => LifecycleEnum, { description: 'Its status, such as active, refuted or outdated.' })
  lifecycle!: Lifecycle;

  @Field(() => Float, {
    description: 'How sound its logic is, from 0 to 100: as given, or from its ratings.',
  })
  coherence!: number;

  @Field(() => Float, {
    description: 'How directly it bears on its target, from 0 to 100: as given, or from its ratings.',
  })
  linkage!: number;

  @Field(() => Float, { description: 'How much it matters, from 0 to 100: as given, or from its ratings.' })
  importance!: number;

  @Field(() => Float, { nullable: true, description: 'Its validity where none of its conditions holds.' })
  otherwiseValidity?: number;
}

export type BeliefSource = Serves<StoredBelief, Belief & Statement>;
export type ArgumentSource = Serves<StoredArgument, Argument & Statement>;

@InputType({ description: 'A new belief.' })
export class BeliefInput implements InputOf<typeof beliefInput> {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id!: string | undefined;

  @Field(() => String, { description: 'What it says.' })
  text!: string;

  @Field(() => String, { nullable: true, description: 'A short name for it.' })
  title!: string | undefined;

  @Field(() => [ID], { nullable: true, description: ABOUT })
  conceptIds!: string[] | undefined;

  @Field(() => Float, {
    nullable: true,
    description: 'Its strength before any reason, from 0 to 100. By default 50.',
  })
  prior!: number | undefined;

  @Field(() => ID, {
    nullable: true,
    description: 'Makes it an option of this question. Any contributor may add one.',
  })
  questionId!: string | undefined;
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
  title!: string | undefined;

  @Field(() => [ID], { nullable: true, description: ABOUT })
  conceptIds!: string[] | undefined;

  @Field(() => Float, { nullable: true, description: `How sound its logic is. ${RATED}` })
  coherence!: number | undefined;

  @Field(() => Float, { nullable: true, description: `How directly it bears on its target. ${RATED}` })
  linkage!: number | undefined;

  @Field(() => Float, { nullable: true, description: `How much it matters. ${RATED}` })
  importance!: number | undefined;

  @Field(() => [String], { nullable: true, description: 'The names of the fallacies that it commits.' })
  fallacies!: string[] | undefined;

  @Field(() => [ArgumentConditionInput], {
    nullable: true,
    description: 'The circumstances on which it depends.',
  })
  conditions!: ArgumentConditionInput[] | undefined;

  @Field(() => Float, {
    nullable: true,
    description: 'Its validity where none of its conditions holds, from 0 to 100.',
  })
  otherwiseValidity!: number | undefined;

  @Field(() => [StakeholderImpactInput], { nullable: true, description: 'Who stands to gain or lose.' })
  stakeholderImpacts!: StakeholderImpactInput[] | undefined;
}

@InputType({ description: 'A new argument, and the statement that it bears on.' })
export class ArgumentInput extends ArgumentFields implements InputOf<typeof argumentInput> {
  @Field(() => ID, { nullable: true, description: OWN_ID })
  id!: string | undefined;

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
  premise!: boolean | undefined;

  @Field(() => [EvidenceInput], { nullable: true, description: 'The sources that back it.' })
  evidence!: EvidenceInput[] | undefined;

  @Field(() => ID, {
    nullable: true,
    description:
      'A receipt whose response is exactly this text. An agent must give this, `judge` or `propose`.',
  })
  receiptHash!: string | undefined;

  @Field(() => Boolean, {
    nullable: true,
    description: "Has the service's judge score the text, and attaches that receipt. For agents and issuers.",
  })
  judge!: boolean | undefined;

  @Field(() => Boolean, {
    nullable: true,
    description:
      'Holds it until a moderator releases it. With `judge` too, this applies only if the service has no judge.',
  })
  propose!: boolean | undefined;

  @Field(() => DateTime, { nullable: true, description: 'An earlier date for it. For admins only.' })
  createdAt!: Date | undefined;
}

@InputType({ description: 'Changes to a statement. A field that is left out stays, and a null clears it.' })
export class StatementChanges extends ArgumentFields implements InputOf<typeof statementChanges> {
  @Field(() => String, { nullable: true, description: 'What it says. It cannot be cleared.' })
  text!: string | undefined;

  @Field(() => Float, {
    nullable: true,
    description: "A belief's strength before any reason, from 0 to 100.",
  })
  prior!: number | undefined;
}
