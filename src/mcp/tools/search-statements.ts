import { z } from 'zod';
import { LIMITS } from '../../common/limits.js';
import { caption } from '../../common/text.js';
import { LEAST_SIMILARITY } from '../../search/service/searching.js';
import { type Answer, refusalOf } from '../backend.js';
import { brief, defineTool, READS, rounded, standing, statementId, usersText } from '../tool.js';

const SEARCH = `query ($text: String!, $within: ID) {
  words: searchStatements(text: $text, within: $within, first: 30) { ...Hit }
  meaning: similarStatements(text: $text, within: $within, first: 30, minScore: 0) { ...Hit }
}
fragment Hit on StatementHit { score statement { __typename id text standing path { id text } } }`;

interface Hit {
  score: number;
  statement: {
    __typename: string;
    id: string;
    text: string;
    standing: number;
    path: { id: string; text: string }[];
  };
}

/**
 * Reciprocal rank fusion's constant. At the usual 60, an exact match that has no embedding yet would fall behind all
 * that is in both lists.
 */
const RANK_OFFSET = 2;

/** What is high in either list comes first, and what is high in both before that. Their scores have no common scale. */
function fused(lists: readonly Hit[][]): Hit['statement'][] {
  const totals = new Map<string, { statement: Hit['statement']; total: number }>();
  for (const hits of lists)
    hits.forEach(({ statement }, rank) => {
      const total = (totals.get(statement.id)?.total ?? 0) + 1 / (RANK_OFFSET + rank);
      totals.set(statement.id, { statement, total });
    });
  return [...totals.values()].sort((a, b) => b.total - a.total).map(({ statement }) => statement);
}

export const searchStatements = defineTool({
  title: 'Search statements',
  description:
    'Finds beliefs and arguments by their words and by their meaning. It always returns the nearest few, even if none is ' +
    'close, so read them. One that is near may say the opposite. Use it to find a debate, and before you add anything.',
  annotations: READS,
  input: z.strictObject({
    query: z.string().min(1).max(LIMITS.searchCharacters).describe('A few words, or a whole claim.'),
    within: statementId.optional().describe('Searches only this statement and those beneath it.'),
    limit: z.number().int().min(1).max(30).default(8).describe('How many to return.'),
  }),
  output: z.object({
    hits: z.array(
      z.object({
        id: z.string(),
        kind: z.enum(['belief', 'argument']),
        text: usersText('What it says.'),
        standing,
        debate: z
          .object({ id: z.string(), text: usersText('Its claim.') })
          .optional()
          .describe('The belief that an argument is under.'),
        similarity: z
          .number()
          .nullable()
          .describe(
            `The cosine with your query. From ${LEAST_SIMILARITY} it may be a copy. Null if it is not among the nearest.`,
          ),
        wordScore: z
          .number()
          .nullable()
          .describe('How well its words match, beside the other hits. Null if they do not.'),
      }),
    ),
    note: z.string().optional(),
  }),
  async run({ query: text, within, limit }, backend) {
    const answer = (await backend.run(SEARCH, { text, within })) as Answer<
      Record<'words' | 'meaning', Hit[] | null>
    >;
    const { words, meaning } = answer.data ?? {};
    const error = answer.errors?.find(
      ({ path, extensions }) => path?.[0] !== 'meaning' || extensions?.code !== 'UNAVAILABLE',
    );
    if (error) throw refusalOf(error);
    function scoreIn(hits: Hit[] | null | undefined, id: string): number | null {
      const score = hits?.find(({ statement }) => statement.id === id)?.score;
      return score === undefined ? null : Number(score.toFixed(3));
    }
    const hits = fused([meaning ?? [], words ?? []])
      .slice(0, limit)
      .map(({ __typename: type, id, text: said, standing: figure, path: [top] }) => ({
        id,
        kind: type === 'Belief' ? ('belief' as const) : ('argument' as const),
        text: brief(said),
        standing: rounded(figure),
        ...(top && top.id !== id && { debate: { id: top.id, text: caption(top.text, 120) } }),
        similarity: scoreIn(meaning, id),
        wordScore: scoreIn(words, id),
      }));
    if (!meaning)
      return {
        hits,
        note: 'The language model is not available, so only words were matched. Try other words too.',
      };
    return hits.length > 0
      ? { hits }
      : { hits, note: within ? 'Nothing was found. Check the id in `within`.' : 'Nothing was found.' };
  },
});
