import { compareText, sum } from '../../common/collections.js';
import { denoised } from '../../common/rounding.js';
import { caption, quotedAtEnd } from '../../common/text.js';
import type { Stance, StatementRecord } from '../../debate/model/records.js';
import type { Figures } from '../../debate/scoring/figures.js';
import type { Reason } from '../../debate/scoring/network.js';
import { voiceOf } from '../../debate/scoring/standing.js';

/** A verdict's reasons, in brief. */
export interface VerdictSummary {
  summary: string;
  /** How many votes the belief's direct reasons have. */
  votes: number;
}

/** Gives the words of a direct reason, and its figures if it is stored. */
type Lookup = (id: string) => Pick<StatementRecord, 'title' | 'text'> & { figures?: Figures };

const QUOTED_CHARACTERS = 200;

/** Reasons that nobody backs are often equally loud, and then the one that stands best comes first. */
export function loudestFirst(a: Reason, b: Reason): number {
  const lead = denoised(voiceOf(b) - voiceOf(a)) || denoised(b.source.standing - a.source.standing);
  return lead || compareText(a.source.id, b.source.id);
}

export function votesOn(figures: Figures | undefined): number {
  return figures?.kind === 'ARGUMENT' ? figures.upVotes + figures.downVotes : 0;
}

function sentenceOn(stance: Stance, reasons: readonly Reason[], lookUp: Lookup): string {
  const side = reasons.filter((reason) => reason.stance === stance);
  const way = stance === 'SUPPORTS' ? 'for' : 'against';
  if (side.length === 0) return `Nothing has been said ${way} it.`;
  const loudest = side.reduce((best, reason) => (loudestFirst(reason, best) < 0 ? reason : best));
  const { title, text } = lookUp(loudest.source.id);
  const quote = quotedAtEnd(caption(title ?? text, QUOTED_CHARACTERS));
  return `The ${side.length === 1 ? 'only' : 'main'} reason ${way} it is ${quote}`;
}

/** The reasons are a belief's direct ones, and have their standings. */
export function summarize(reasons: readonly Reason[], lookUp: Lookup): VerdictSummary {
  if (reasons.length === 0) return { summary: 'It has no reasons yet, for or against.', votes: 0 };
  const votes = sum(reasons, ({ source }) => votesOn(lookUp(source.id).figures));
  const sentences = [sentenceOn('SUPPORTS', reasons, lookUp), sentenceOn('OPPOSES', reasons, lookUp)];
  if (votes === 0) sentences.push('There are no votes on its direct reasons yet.');
  return { summary: sentences.join(' '), votes };
}
