// The format of the published verifier @yseeku/trust-receipts 1.0.0.

import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { SigningKey } from './keys.js';
import { statusOf, violationsOf } from './principles.js';
import type { WireScores } from './scores.js';

export const WIRE_VERSION = '1.0';

interface ReceiptBody {
  version: string;
  timestamp: string;
  sessionId: string;
  agentId: string | null;
  promptHash: string;
  responseHash: string;
  scores: WireScores;
  prevReceiptHash: string | null;
  metadata: Record<string, unknown>;
}

export interface Receipt extends ReceiptBody {
  receiptHash: string;
  signature: string;
}

/** SHA-256 of a value's canonical JSON (RFC 8785). Null hashes as no bytes. */
export function hashOf(value: unknown): string {
  return createHash('sha256')
    .update(value === null ? '' : (canonicalize(value) ?? ''))
    .digest('hex');
}

export function seal(body: ReceiptBody, key: SigningKey): Receipt {
  const receiptHash = hashOf(body);
  return { ...body, receiptHash, signature: key.sign(receiptHash) };
}

/** The part of the metadata that follows from the scores. */
export function findingsOf(scores: WireScores): Record<string, unknown> {
  const { overall, clarity, integrity, quality } = scores;
  return {
    status: statusOf(overall),
    violations: violationsOf(scores),
    telemetry: { resonance_score: overall / 100, ciq_metrics: { clarity, integrity, quality } },
  };
}
