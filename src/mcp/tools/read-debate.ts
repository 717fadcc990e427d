import { z } from 'zod';
import { notFound } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { caption } from '../../common/text.js';
import type { Link } from '../../debate/model/records.js';
import { ask, Refusal } from '../backend.js';
import { maxCharacters, type Outlined, outlineFields, outlineOf } from '../outline.js';
import {
  defineTool,
  READS,
  rounded,
  standing,
  statementId,
  usersText,
  type Verdict,
  verdict,
  VERDICT_FIELDS,
} from '../tool.js';

const LOCATE = `query ($id: ID!) {
  statement(id: $id) {
    id text standing path { id }
    ... on Argument {
      conditions { text }
      evidence(first: 10) { totalCount nodes { title url verified disputed } }
    }
  }
}`;

const READ = `query ($id: ID!) {
  belief(id: $id) {
    id text ${VERDICT_FIELDS}
    map(first: ${LIMITS.mapSize}) {
      truncated
      statements { id text standing held ... on Argument { byAgent votes { up down } conditions { text } } }
      links { fromId toId stance premise unconfirmed }
    }
  }
}`;

interface Located {
  id: string;
  text: string;
  standing: number;
  path: { id: string }[];
  conditions?: { text: string }[];
  evidence?: {
    totalCount: number;
    nodes: { title: string; url: string | null; verified: number; disputed: number }[];
  };
}

interface Mapped extends Omit<Outlined, 'marks'> {
  held: boolean;
  byAgent?: boolean;
  votes?: { up: number; down: number };
  conditions?: unknown[];
}

interface Belief {
  id: string;
  text: string;
  verdict: Verdict;
  map: { truncated: boolean; statements: Mapped[]; links: Link[] };
}

function marksOf({ held, byAgent, votes, conditions }: Mapped): string[] {
  const marks = [
    votes && votes.up + votes.down > 0 && `${votes.up} up ${votes.down} down`,
    byAgent && 'by an agent',
    held && 'held',
    Boolean(conditions?.length) && 'has conditions',
  ];
  return marks.filter((mark) => typeof mark === 'string');
}

/** The first of the items, as far as they fit in so many characters of JSON. */
function fitting<Item>(items: readonly Item[], characters: number): Item[] {
  let room = characters;
  return items.filter((item) => (room -= JSON.stringify(item).length + 1) >= 0);
}

export const readDebate = defineTool({
  title: 'Read a debate',
  description:
    "Gives a belief's verdict and an outline of its reasons, with their ids. Give an argument's id to read that part of " +
    'its debate, with its evidence and conditions. Where a line says "more beneath", call again with that id.',
  annotations: READS,
  input: z.strictObject({ id: statementId, maxCharacters }),
  output: z.object({
    belief: z.object({ id: z.string(), text: usersText('The claim.') }),
    verdict,
    argument: z
      .object({
        id: z.string(),
        text: usersText('What it says.'),
        standing,
        conditions: z.array(usersText('What it depends on. what_if can assume it.')),
        evidence: z.array(
          z.object({
            title: usersText('The source.'),
            url: usersText('Its address.').nullable(),
            verified: z.number(),
            disputed: z.number(),
          }),
        ),
        evidenceCount: z.number().describe('How many sources it has in all.'),
      })
      .optional()
      .describe('Set if you asked for an argument. The outline is then of its own reasons.'),
    ...outlineFields,
  }),
  async run({ id, maxCharacters: limit }, backend) {
    const { statement } = await ask<{ statement: Located | null }>(backend, LOCATE, { id });
    if (!statement) throw notFound('statement', id);
    const { belief } = await ask<{ belief: Belief | null }>(backend, READ, {
      id: statement.path[0]?.id ?? statement.id,
    });
    if (!belief) throw new Refusal('NOT_FOUND', 'That argument is in no debate that you can see.');
    // Each text may take this much, which leaves most of the room to the outline.
    const share = Math.floor(limit / (statement.evidence ? 12 : 6));
    const argument = statement.evidence && {
      id: statement.id,
      text: caption(statement.text, 2 * share),
      standing: rounded(statement.standing),
      conditions: fitting(statement.conditions?.map(({ text }) => text) ?? [], share),
      evidence: fitting(statement.evidence.nodes, 2 * share),
      evidenceCount: statement.evidence.totalCount,
    };
    const { level, standing: figure, summary } = belief.verdict;
    const head = {
      belief: { id: belief.id, text: caption(belief.text, share) },
      verdict: { level, standing: rounded(figure), summary: caption(summary, share) },
      ...(argument && { argument }),
    };
    const statements = belief.map.statements.map((each) => ({ ...each, marks: marksOf(each) }));
    return { ...head, ...outlineOf({ statements, links: belief.map.links }, statement.id, limit, head) };
  },
});
