// What each field allows. The API and the importers check by the same rules.

import { id, label, list, numberFrom, object, oneOf, optional, textWithin } from '../../common/validation.js';
import { CONCEPT_LINK_TYPES, TRUST_LEVELS } from './records.js';

export const fraction = numberFrom(0, 1);
export const description = textWithin('textCharacters');

export const conceptInput = object({ id: optional(id), name: label, description: optional(description) });

/** A field that is left out stays as it is, and a description that is null is cleared. */
export const conceptChanges = object({ id, name: label.optional(), description: optional(description) });

export const conceptLinkInput = object({
  fromId: id,
  toId: id,
  type: oneOf(CONCEPT_LINK_TYPES),
  inferenceStrength: optional(fraction),
});

export const bundleInput = object({
  name: id,
  required: list(
    object({ conceptId: id, minLevel: oneOf(TRUST_LEVELS), minConfidence: optional(fraction) }),
  ).refine(
    (required) => new Set(required.map(({ conceptId }) => conceptId)).size === required.length,
    'must name each concept once at most',
  ),
});
