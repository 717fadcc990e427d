import { MODALITY_STRENGTHS, type Modality, type TrustEvent, type VerificationResult } from './events.js';

const BONUS_PER_MODALITY = 0.1;

/** The distinct modalities of some events. */
class Modalities {
  private readonly seen = new Set<Modality>();
  strongest = 0;

  add(modality: Modality): void {
    this.seen.add(modality);
    this.strongest = Math.max(this.strongest, MODALITY_STRENGTHS[modality]);
  }

  /** How many there are beyond the first. */
  get extra(): number {
    return Math.max(0, this.seen.size - 1);
  }

  get bonus(): number {
    return BONUS_PER_MODALITY * this.extra;
  }
}

/** One concept's own events, with running totals, so that scoring does not read them all again. */
export class History {
  readonly events: TrustEvent[] = [];
  readonly counts: Record<VerificationResult, number> = { DEMONSTRATED: 0, PARTIAL: 0, FAILED: 0 };
  readonly all = new Modalities();
  readonly successful = new Modalities();
  readonly demonstrated = new Modalities();

  add(event: TrustEvent): void {
    this.events.push(event);
    this.counts[event.result]++;
    this.all.add(event.modality);
    if (event.result !== 'FAILED') this.successful.add(event.modality);
    if (event.result === 'DEMONSTRATED') this.demonstrated.add(event.modality);
  }

  /** The successes, a partial one counting half. */
  get credit(): number {
    return this.counts.DEMONSTRATED + this.counts.PARTIAL / 2;
  }
}
