// What the formats of other tools carry of a statement. Authors, dates, votes and ratings are only in our JSON.

import { ARGUMENT_FIELDS, BELIEF_FIELDS } from '../../../beliefs/core/fields.js';
import type { Figures } from '../../../beliefs/core/figures.js';
import type { StatementRecord } from '../../../beliefs/core/records.js';

export const AUTHORED_FIELDS = Object.keys({
  ...BELIEF_FIELDS,
  ...ARGUMENT_FIELDS,
}) as (keyof StatementRecord)[];

/** The inputs that a statement's author gave it, under their names in our JSON. */
export function authoredInputs(statement: StatementRecord): Record<string, unknown> {
  const evidence = statement.evidence?.map(({ title, url, quality, publishedAt }) => ({
    title,
    url,
    quality,
    publishedAt: publishedAt?.toISOString(),
  }));
  const inputs: [string, unknown][] = AUTHORED_FIELDS.map((name) => [name, statement[name]]);
  inputs.push(['evidence', evidence]);
  return Object.fromEntries(
    inputs.filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value !== undefined)),
  );
}

/** Both scores, under their GraphQL names. */
export function mainScores(figures: Figures): Record<string, number> {
  const { strength } = figures;
  return figures.kind === 'BELIEF'
    ? { conclusionScore: figures.conclusionScore, strength }
    : { reasonRank: figures.reasonRank, strength };
}
