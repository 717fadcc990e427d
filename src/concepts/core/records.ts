import type { z } from 'zod';
import { id, label, list, numberFrom, object, oneOf, optional, textWithin } from '../../common/validation.js';

export const CONCEPT_LINK_TYPES = ['PREREQUISITE_OF', 'COMPONENT_OF', 'RELATED_TO'] as const;
export type ConceptLinkType = (typeof CONCEPT_LINK_TYPES)[number];

export const DEFAULT_INFERENCE: Record<ConceptLinkType, number> = {
  PREREQUISITE_OF: 0.4,
  COMPONENT_OF: 0.7,
  RELATED_TO: 0.2,
};

/** From the least to the greatest. */
export const TRUST_LEVELS = ['UNTESTED', 'CONTESTED', 'INFERRED', 'VERIFIED'] as const;
export type TrustLevel = (typeof TRUST_LEVELS)[number];

export interface ConceptRecord {
  id: string;
  name: string;
  description?: string;
}

/** There is one link at most of each type from one concept to another. */
export interface ConceptLinkKey {
  fromId: string;
  toId: string;
  type: ConceptLinkType;
}

export interface ConceptLinkRecord extends ConceptLinkKey {
  inferenceStrength: number;
}

export interface RequirementRecord {
  conceptId: string;
  minLevel: TrustLevel;
  minConfidence?: number;
}

export interface BundleRecord {
  name: string;
  required: RequirementRecord[];
}

export function conceptLinkKey({ fromId, toId, type }: ConceptLinkKey): string {
  return JSON.stringify([fromId, toId, type]);
}

/** A part of the concept graph, as trust needs it. */
export interface Surroundings {
  links: readonly Omit<ConceptLinkRecord, 'type'>[];
  /** Of how many concepts each is a direct prerequisite, in the whole graph. */
  dependentCounts: ReadonlyMap<string, number>;
}

// What each field allows. The API and the importers check by the same rules.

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

export type NewConcept = z.output<typeof conceptInput>;
export type ConceptChanges = z.output<typeof conceptChanges>;
export type NewConceptLink = z.output<typeof conceptLinkInput>;
