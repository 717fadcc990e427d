import { type Options, stringify } from 'csv-stringify/sync';
import { byId, groupBy, required } from '../../common/collections.js';
import { caption } from '../../common/text.js';
import { levelOf } from '../../debate/scoring/interpretation.js';
import type { ScoredDebate } from '../reasongraph/write.js';

// Spreadsheets refer to a column by its place, so a new one goes last.
const COLUMNS = [
  ...['id', 'kind', 'title', 'text', 'stance', 'toId', 'toText'],
  ...['conclusionScore', 'reasonRank', 'strength', 'weightedScore', 'lifecycle'],
  ...['prior', 'coherence', 'linkage', 'importance', 'upVotes', 'downVotes', 'fallacies', 'evidence'],
  ...['standing', 'verdict', 'backers', 'premise', 'unconfirmed'],
  ...['evidenceSupport', 'resistance', 'networkPosition', 'expertConsensus'],
];

const OPTIONS: Options = {
  columns: COLUMNS,
  record_delimiter: 'windows',
  escape_formulas: true,
  // A spreadsheet that splits at semicolons or tabs would otherwise find a formula in the middle of a text.
  quoted_match: /[;\t\r\n]/,
};

/** A row for each statement and what it bears on, so one that bears on several has several. */
export function* writeCsv({ statements, links, scores }: ScoredDebate): Generator<string> {
  const statementsById = byId(statements);
  const linksFrom = groupBy(links, ({ fromId }) => fromId);
  // Without a byte order mark, Excel does not read UTF-8.
  yield stringify([], { ...OPTIONS, header: true, bom: true });
  for (const { id, title, text, fallacies, evidence } of statements) {
    const { figures } = required(scores, id);
    const row = {
      ...figures,
      verdict: figures.kind === 'BELIEF' ? levelOf(figures) : undefined,
      id,
      title,
      text,
      fallacies: fallacies?.join('\n'),
      evidence: evidence
        ?.map((item) => [...new Set([item.title, item.url ?? item.title])].join(' '))
        .join('\n'),
    };
    const rows = linksFrom.get(id)?.map(({ stance, toId, premise = false, unconfirmed = false }) => ({
      ...row,
      stance,
      toId,
      premise: String(premise),
      unconfirmed: String(unconfirmed),
      toText: caption(required(statementsById, toId).text),
    }));
    yield stringify(rows ?? [row], OPTIONS);
  }
}
