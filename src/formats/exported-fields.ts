// What the formats of other tools carry of a statement. Authors, dates, votes and others' ratings are only in our JSON.

import { ARGUMENT_FIELDS, BELIEF_FIELDS } from '../debate/model/fields.js';
import type { StatementRecord } from '../debate/model/records.js';
import type { Figures } from '../debate/scoring/figures.js';

export const AUTHORED_FIELDS = Object.keys({
  ...BELIEF_FIELDS,
  ...ARGUMENT_FIELDS,
}) as (keyof StatementRecord)[];

/** Lists that are empty say nothing, and a file is easier to read without them. */
export function withoutEmptyLists<Fields extends object>(fields: Fields): Fields {
  const isSaid = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : value !== undefined);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isSaid(value))) as Fields;
}

/** The figures that a contributor writes are stored as their ratings. */
function authorsFigure(
  { authorId, ratings }: Pick<StatementRecord, 'authorId' | 'ratings'>,
  name: string,
): number | undefined {
  return ratings?.find(({ personId, figure }) => personId === authorId && figure === name)?.value;
}

/** The inputs that a statement's author gave it, under their names in our JSON. */
export function authoredInputs(statement: StatementRecord): Record<string, unknown> {
  const evidence = statement.evidence?.map((item) => ({
    title: item.title,
    url: item.url,
    quality: item.quality ?? authorsFigure(item, 'quality'),
    publishedAt: item.publishedAt?.toISOString(),
  }));
  const inputs = Object.fromEntries(
    AUTHORED_FIELDS.map((name) => [name, statement[name] ?? authorsFigure(statement, name)]),
  );
  return withoutEmptyLists({ ...inputs, evidence });
}

/** These formats name no authors, so without this flag an import would free an argument from its ceiling. */
export function authoredFlag(figures: Figures): { authored?: true } {
  return figures.kind === 'ARGUMENT' && figures.authored ? { authored: true } : {};
}

/** The three scores, under their GraphQL names. */
export function mainScores(figures: Figures): Record<string, number> {
  const { standing, strength } = figures;
  return figures.kind === 'BELIEF'
    ? { standing, conclusionScore: figures.conclusionScore, strength }
    : { standing, reasonRank: figures.reasonRank, strength };
}
