import { z } from 'zod';
import { denoised } from '../../common/rounding.js';
import { id, label, list, numberFrom, object, optional, wellFormedText } from '../../common/validation.js';
import { overallOf, PRINCIPLE_NAMES, PRINCIPLES, type PrincipleScores } from './principles.js';

export const principleScore = numberFrom(0, 10).refine((score) => Math.round(score * 10) / 10 === score, {
  error: ({ input }) => `must have one decimal at most, but is ${String(input)}`,
});

/** What an evaluator gives. */
export const scoresInput = object({
  consentArchitecture: principleScore,
  inspectionMandate: principleScore,
  continuousValidation: principleScore,
  ethicalOverride: principleScore,
  rightToDisconnect: principleScore,
  moralRecognition: principleScore,
  realityIndex: optional(numberFrom(0, 10)),
  ethicalAlignment: optional(numberFrom(1, 5)),
  canvasParity: optional(numberFrom(0, 100)),
});

export const receiptInput = object({
  id: optional(id),
  sessionId: id,
  agentId: optional(label),
  prompt: wellFormedText,
  response: wellFormedText,
  earlier: optional(list(wellFormedText)),
  scores: optional(scoresInput),
});

export type GivenScores = z.output<typeof scoresInput>;
export type CheckedReceiptInput = z.output<typeof receiptInput>;

/** Each from 0 to 1. */
export interface Ciq {
  clarity?: number;
  integrity?: number;
  quality?: number;
}

export type WireScores = PrincipleScores & Ciq & { overall: number };

export function wireScoresOf(given: GivenScores): WireScores {
  const principles = Object.fromEntries(
    PRINCIPLE_NAMES.map((name) => [name, given[PRINCIPLES[name].field]]),
  ) as PrincipleScores;
  const shareOf = (figure: number | undefined, most: number): number | undefined =>
    figure && denoised(figure / most);
  return {
    ...principles,
    clarity: shareOf(given.realityIndex, 10),
    integrity: shareOf(given.ethicalAlignment, 5),
    quality: shareOf(given.canvasParity, 100),
    overall: overallOf(principles),
  };
}
