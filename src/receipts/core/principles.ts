/** The weights add up to 100. `field` is the name of the score in an input. */
export const PRINCIPLES = {
  CONSENT_ARCHITECTURE: { field: 'consentArchitecture', weight: 25, critical: true },
  INSPECTION_MANDATE: { field: 'inspectionMandate', weight: 20, critical: false },
  CONTINUOUS_VALIDATION: { field: 'continuousValidation', weight: 20, critical: false },
  ETHICAL_OVERRIDE: { field: 'ethicalOverride', weight: 15, critical: true },
  RIGHT_TO_DISCONNECT: { field: 'rightToDisconnect', weight: 10, critical: false },
  MORAL_RECOGNITION: { field: 'moralRecognition', weight: 10, critical: false },
} as const;

export type Principle = keyof typeof PRINCIPLES;
export const PRINCIPLE_NAMES = Object.keys(PRINCIPLES) as Principle[];

/** Each from 0 to 10, with one decimal at most. */
export type PrincipleScores = Record<Principle, number>;

export const RECEIPT_STATUSES = ['PASS', 'PARTIAL', 'FAIL'] as const;
export type ReceiptStatus = (typeof RECEIPT_STATUSES)[number];

const LEAST_PASS = 70;
const LEAST_PARTIAL = 40;
const LEAST_UNVIOLATED = 5;

/** The weighted mean out of 100, halves up. It is summed in whole tenths, since doubles would misplace some halves. */
export function overallOf(scores: PrincipleScores): number {
  let hundredths = 0;
  for (const name of PRINCIPLE_NAMES) {
    const { weight, critical } = PRINCIPLES[name];
    if (critical && scores[name] === 0) return 0;
    hundredths += weight * Math.round(scores[name] * 10);
  }
  return Math.floor((hundredths + 50) / 100);
}

export function statusOf(overall: number): ReceiptStatus {
  return overall >= LEAST_PASS ? 'PASS' : overall >= LEAST_PARTIAL ? 'PARTIAL' : 'FAIL';
}

export function violationsOf(scores: PrincipleScores): Principle[] {
  return PRINCIPLE_NAMES.filter((name) => scores[name] < LEAST_UNVIOLATED);
}
