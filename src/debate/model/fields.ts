// The table of a statement's fields, each with the values that it allows. Its record, the API's and the importers'
// checks, its node's properties, the cache, the log and the exports all follow from this. To add a field, add it here
// and to the classes in graphql/, which do not compile without it.

import type { z } from 'zod';
import { flag, instant, label, list, numberFrom, object, textWithin } from '../../common/validation.js';

export const text = textWithin('textCharacters');
export const figure = numberFrom(0, 100);
export const expertise = numberFrom(0, 1);

/** Of any statement. The API sets each of these by rules of its own. */
export const COMMON_FIELDS = {
  title: label,
  createdAt: instant,
  /** A held statement is hidden, and all else is scored as if it bore on nothing. */
  held: flag,
  holdReason: label,
};

/** What the author of a belief may give it. */
export const BELIEF_FIELDS = { prior: figure };

/** What the author of an argument may give it. */
export const ARGUMENT_FIELDS = {
  coherence: figure,
  linkage: figure,
  importance: figure,
  // A fallacy is a flag: naming it twice does not count twice.
  fallacies: list(label).transform((names) => [...new Set(names)]),
  conditions: list(object({ text: label, validity: figure })),
  otherwiseValidity: figure,
  stakeholderImpacts: list(object({ stakeholder: label, magnitude: numberFrom(-10, 10) })),
};

/** Of an argument. The service works these out, and only a file can give them. */
export const AUTHORSHIP_FIELDS = {
  authorExpertise: expertise,
  /** It counts only as far as people back it. An `authorId` implies this, and the flag outlasts an erased author. */
  authored: flag,
  /** Someone with the role `agent` wrote it. */
  byAgent: flag,
};

export const CONTENT_FIELDS = {
  BELIEF: { text, ...COMMON_FIELDS, ...BELIEF_FIELDS },
  ARGUMENT: { text, ...COMMON_FIELDS, ...ARGUMENT_FIELDS, ...AUTHORSHIP_FIELDS },
};

type Rules = typeof CONTENT_FIELDS.BELIEF & typeof CONTENT_FIELDS.ARGUMENT;

/** The fields of a statement that lie on its own node. */
export type Content = { text: string } & { [Name in keyof Rules]?: z.output<Rules[Name]> };

export const CONTENT_FIELD_NAMES = Object.keys({
  ...CONTENT_FIELDS.BELIEF,
  ...CONTENT_FIELDS.ARGUMENT,
}) as (keyof Content)[];
