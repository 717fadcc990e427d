import { z } from 'zod';
import { notFound } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { caption } from '../../common/text.js';
import type { Link } from '../../debate/model/records.js';
import { ask, Refusal } from '../backend.js';
import { maxCharacters, outlineFields, outlineOf } from '../outline.js';
import {
  defineTool,
  type Hold,
  READS,
  rounded,
  shownVerdict,
  stance,
  standing,
  statementId,
  status,
  statusOf,
  usersText,
  type Verdict,
  verdict,
  VERDICT_FIELDS,
} from '../tool.js';

const LOCATE = `query ($id: ID!) {
  statement(id: $id) {
    id text standing held holdReason path { id }
    ... on Argument {
      byAgent votes { up down } bearsOn(first: 10) { edges { stance node { id } } }
      conditions { text }
      evidence(first: 100) { totalCount nodes { title url verified disputed } }
    }
  }
}`;

const READ = `query ($id: ID!) {
  belief(id: $id) {
    id text ${VERDICT_FIELDS}
    map(first: ${LIMITS.mapSize}) {
      truncated
      statements { id text standing held holdReason ... on Argument { byAgent votes { up down } conditions { text } } }
      links { fromId toId stance premise unconfirmed }
    }
  }
}`;

interface Located extends Hold {
  id: string;
  text: string;
  standing: number;
  path: { id: string }[];
}

interface LocatedArgument extends Located {
  byAgent: boolean;
  votes: { up: number; down: number };
  bearsOn: { edges: { stance: Link['stance']; node: { id: string } }[] };
  conditions: { text: string }[];
  evidence: {
    totalCount: number;
    nodes: { title: string; url: string | null; verified: number; disputed: number }[];
  };
}

type Mapped = Omit<Located, 'path'> & Partial<Pick<LocatedArgument, 'byAgent' | 'votes' | 'conditions'>>;

interface Belief {
  id: string;
  text: string;
  verdict: Verdict;
  map: { truncated: boolean; statements: Mapped[]; links: Link[] };
}

function marksOf({ byAgent, votes, conditions, ...hold }: Mapped): string[] {
  const marks = [
    votes && votes.up + votes.down > 0 && `${votes.up} up ${votes.down} down`,
    byAgent && 'by an agent',
    hold.held && statusOf(hold),
    Boolean(conditions?.length) && 'has conditions',
  ];
  return marks.filter((mark) => typeof mark === 'string');
}

/** The first of the items, as far as they fit in so many characters of JSON. */
function fitting<Item>(items: readonly Item[], characters: number): Item[] {
  let room = characters;
  return items.filter((item) => (room -= JSON.stringify(item).length + 1) >= 0);
}

const argument = z.object({
  id: z.string(),
  text: usersText('What it says.'),
  status,
  holdReason: usersText('Why it is held.').optional(),
  byAgent: z.boolean(),
  standing,
  votes: z.object({ up: z.number(), down: z.number() }),
  bearsOn: z.array(z.object({ id: z.string(), stance })),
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
});

/** Each of its parts takes one or two shares of so many characters. */
function shownArgument(found: LocatedArgument, share: number): z.output<typeof argument> {
  const { id, byAgent, votes, evidence } = found;
  return {
    id,
    text: caption(found.text, 2 * share),
    status: statusOf(found),
    ...(statusOf(found) === 'held' && found.holdReason && { holdReason: caption(found.holdReason, share) }),
    byAgent,
    standing: rounded(found.standing),
    votes,
    bearsOn: fitting(
      found.bearsOn.edges.map((edge) => ({ id: edge.node.id, stance: edge.stance })),
      share,
    ),
    conditions: fitting(
      found.conditions.map(({ text }) => text),
      share,
    ),
    evidence: fitting(evidence.nodes, 2 * share),
    evidenceCount: evidence.totalCount,
  };
}

export const readDebate = defineTool({
  title: 'Read a debate',
  description:
    "Gives a belief's verdict and an outline of its reasons, with their ids. Give an argument's id to read that part of " +
    'its debate, with its status, evidence and conditions. Where a line says "more beneath", call again with that id.',
  annotations: READS,
  input: z.strictObject({ id: statementId, maxCharacters }),
  output: z.object({
    belief: z.object({ id: z.string(), text: usersText('The claim.') }),
    verdict,
    argument: argument
      .optional()
      .describe('Set if you asked for an argument. The outline is then of its own reasons.'),
    note: z.string().optional(),
    ...outlineFields,
  }),
  async run({ id, maxCharacters: limit }, backend) {
    const { statement } = await ask<{ statement: Located | LocatedArgument | null }>(backend, LOCATE, { id });
    if (!statement) throw notFound('statement', id);
    const { belief } = await ask<{ belief: Belief | null }>(backend, READ, {
      id: statement.path[0]?.id ?? statement.id,
    });
    if (!belief)
      throw new Refusal(
        'NOT_FOUND',
        'That argument is in no debate that you can see.',
        'Leave it, and go on.',
      );
    // Each text may take this much, which leaves most of the room to the outline.
    const share = Math.floor(limit / ('evidence' in statement ? 20 : 6));
    const head = {
      belief: { id: belief.id, text: caption(belief.text, share) },
      verdict: shownVerdict(belief.verdict, share),
      ...('evidence' in statement && { argument: shownArgument(statement, share) }),
      ...(belief.map.truncated && {
        note: `Only the ${LIMITS.mapSize} statements nearest the belief were read.`,
      }),
    };
    const statements = belief.map.statements.map((each) => ({ ...each, marks: marksOf(each) }));
    return { ...head, ...outlineOf({ statements, links: belief.map.links }, statement.id, limit, head) };
  },
});
