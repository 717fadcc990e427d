import { enumType } from '../../api/schema-helpers.js';
import {
  type Modality,
  MODALITY_STRENGTHS,
  type RetractionReason,
  type VerificationResult,
} from '../core/events.js';
import type { TrustModel } from '../core/models.js';

export const TrustModelEnum = enumType<TrustModel>('TrustModel', 'How events add up to a confidence.', {
  CLASSIC:
    'By the strongest modality. One failure switches it to the share of successes, which can be higher.',
  PROPORTIONAL: 'The strongest modality times the share of successes. Use it to compare people.',
});

export const VerificationResultEnum = enumType<VerificationResult>('VerificationResult', 'How it went.', {
  DEMONSTRATED: 'They showed it.',
  PARTIAL: 'They showed some of it.',
  FAILED: 'They did not show it.',
});

export const RetractionReasonEnum = enumType<RetractionReason>(
  'RetractionReason',
  'Why an event does not count.',
  {
    FRAUDULENT: 'It was faked.',
    DUPLICATE: 'It was recorded twice.',
    IDENTITY_MIXUP: "It was someone else's.",
    CONSENT_ERASURE: 'The person has withdrawn consent. This also removes its context and source.',
    DATA_CORRECTION: 'It was recorded wrongly.',
  },
);

const TASKS: Record<Modality, string> = {
  GRILL_RECALL: 'Recalling a fact',
  GRILL_INFERENCE: 'Reasoning from it',
  GRILL_DISCRIMINATION: 'Telling it from something like it',
  GRILL_TRANSFER: 'Applying it to a new case',
  SKETCH_DIAGRAM: 'Drawing its structure',
  SKETCH_PROCESS: 'Drawing its steps',
  SANDBOX_EXECUTION: 'Making something that works',
  SANDBOX_DEBUGGING: 'Mending something that does not work',
  WRITE_EXPLANATION: 'Explaining it in writing',
  WRITE_TEACHING: 'Teaching it to someone',
  EXTERNAL_OBSERVED: 'Being seen to use it elsewhere',
  INTEGRATED_USE: 'Using it unprompted in larger work',
};

const described = Object.entries(TASKS).map(([modality, task]) => [
  modality,
  `${task}. Its strength is ${MODALITY_STRENGTHS[modality as Modality]}.`,
]);

export const ModalityEnum = enumType<Modality>(
  'Modality',
  'A way of showing understanding. Files spell it as `grill:recall`.',
  Object.fromEntries(described) as Record<Modality, string>,
);
