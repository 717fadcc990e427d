import { id, instant, label, object, oneOf, optional, textWithin } from '../../common/validation.js';

/** How much each way of showing understanding can prove. */
export const MODALITY_STRENGTHS = {
  GRILL_RECALL: 0.3,
  GRILL_INFERENCE: 0.5,
  GRILL_DISCRIMINATION: 0.6,
  GRILL_TRANSFER: 0.7,
  SKETCH_DIAGRAM: 0.6,
  SKETCH_PROCESS: 0.6,
  SANDBOX_EXECUTION: 0.7,
  SANDBOX_DEBUGGING: 0.85,
  WRITE_EXPLANATION: 0.7,
  WRITE_TEACHING: 0.85,
  EXTERNAL_OBSERVED: 0.8,
  INTEGRATED_USE: 0.95,
} as const;

export type Modality = keyof typeof MODALITY_STRENGTHS;
export const MODALITIES = Object.keys(MODALITY_STRENGTHS) as Modality[];

export const RESULTS = ['DEMONSTRATED', 'PARTIAL', 'FAILED'] as const;
export type VerificationResult = (typeof RESULTS)[number];

export const RETRACTION_REASONS = [
  'FRAUDULENT',
  'DUPLICATE',
  'IDENTITY_MIXUP',
  'CONSENT_ERASURE',
  'DATA_CORRECTION',
] as const;
export type RetractionReason = (typeof RETRACTION_REASONS)[number];

/** An event as it is handed in. Without a timestamp it happens on arrival. */
export interface VerificationRecord {
  id?: string;
  personId: string;
  conceptId: string;
  modality: Modality;
  result: VerificationResult;
  context?: string;
  source?: string;
  timestamp?: Date;
}

/** A self-assessment. It is never evidence. */
export interface ClaimRecord {
  personId: string;
  conceptId: string;
  confidence: number;
  timestamp?: Date;
}

/** All that trust takes from an event. */
export interface TrustEvent {
  id: string;
  conceptId: string;
  modality: Modality;
  result: VerificationResult;
  /** In milliseconds since 1970. */
  at: number;
  /** Its place in the order in which events arrived. */
  sequence: number;
}

export const verificationInput = object({
  id: optional(id),
  personId: id,
  conceptId: id,
  modality: oneOf(MODALITIES),
  result: oneOf(RESULTS),
  context: optional(textWithin('textCharacters')),
  source: optional(label),
  timestamp: optional(instant),
});
