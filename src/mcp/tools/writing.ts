import { z } from 'zod';
import { notFound } from '../../common/errors.js';
import { RECEIPT_STATUSES } from '../../receipts/core/principles.js';
import { ask, Refusal } from '../backend.js';
import {
  ADDS,
  defineTool,
  type Hold,
  rounded,
  shownVerdict,
  stance,
  standing,
  statementId,
  status,
  statusOf,
  type Verdict,
  verdict,
  VERDICT_FIELDS,
} from '../tool.js';

const ownId = z
  .string()
  .optional()
  .describe('An id of your choice. With one, calling again after a lost answer stores nothing twice.');

const source = {
  title: z.string().describe('What the source is. Cite only what you have seen, and never make one up.'),
  url: z.string().optional().describe('Where to find it: an http, https, ftp, doi or urn address.'),
  publishedAt: z.string().optional().describe('The day on which it appeared, such as 2024-05-31.'),
};

const BELIEVE = 'mutation ($input: BeliefInput!) { createBelief(input: $input) { id } }';

export const createBelief = defineTool({
  title: 'Start a debate',
  description:
    'Puts a new claim up for debate. Search first: it may be there already. It needs the role contributor, which an ' +
    'agent’s token does not have by itself.',
  annotations: ADDS,
  input: z.strictObject({
    text: z.string().describe('One statement that can be true or false.'),
    title: z.string().optional().describe('A short name for it.'),
    id: ownId,
  }),
  output: z.object({ id: z.string().describe('Give it to add_argument as toId.') }),
  advice: {
    FORBIDDEN:
      'Ask your user to start the debate. You can argue in one that exists, or try a draft with score_debate.',
  },
  run: async (input, backend) =>
    (await ask<{ createBelief: { id: string } }>(backend, BELIEVE, { input })).createBelief,
});

const ROLES = '{ currentRoles }';

const ARGUE = `mutation ($input: ArgumentInput!) {
  createArgument(input: $input) {
    id held holdReason standing
    receipt { hash status overall violations }
    path { id ... on Belief { ${VERDICT_FIELDS} } }
  }
}`;

const receipt = z.object({
  hash: z.string(),
  status: z.enum(RECEIPT_STATUSES),
  overall: z.number().describe('From 0 to 100.'),
  violations: z.array(z.string()).describe('The principles on which it scored below 5 of 10.'),
});

interface Argued extends Hold {
  id: string;
  standing: number;
  receipt: z.output<typeof receipt> | null;
  path: { id: string; verdict?: Verdict }[];
}

const MEANINGS = {
  published: 'Others can see it now. It counts little until people vote for it.',
  proposed: 'It waits for a moderator, and counts in no score until then. Do not post it again.',
  held: 'It is hidden until a moderator has looked at it. Do not post it again in other words.',
};

export const addArgument = defineTool({
  title: 'Add an argument',
  description:
    'Gives one reason for or against a belief or an argument. With an agent’s token, the service’s judge scores the text ' +
    'and signs a receipt, and one that fails is held. If there is no judge, it is proposed to the moderators.',
  annotations: ADDS,
  input: z.strictObject({
    toId: statementId,
    stance,
    text: z.string().describe('One reason, in a sentence or two that stand on their own.'),
    evidence: z.array(z.strictObject(source)).optional().describe('The sources that back it.'),
    id: ownId,
  }),
  output: z.object({
    id: z.string(),
    status,
    meaning: z.string().describe('What that status means for you.'),
    standing,
    receipt: receipt.nullable(),
    debate: z
      .object({ id: z.string(), verdict })
      .optional()
      .describe('The belief that it is under, as it stands now.'),
  }),
  advice: {
    CONFLICT:
      'If the id is taken, choose another. If it is a copy, do not reword it: you cannot vote, so reply to that statement only if you have something new.',
  },
  async run(input, backend) {
    const { currentRoles } = await ask<{ currentRoles: string[] }>(backend, ROLES);
    // Together these mean the judge if there is one, and otherwise the moderators.
    const vetting = currentRoles.includes('agent') && { judge: true, propose: true };
    const { createArgument: made } = await ask<{ createArgument: Argued }>(backend, ARGUE, {
      input: { ...input, ...vetting },
    });
    const [top] = made.path;
    return {
      id: made.id,
      status: statusOf(made),
      meaning: MEANINGS[statusOf(made)],
      standing: rounded(made.standing),
      receipt: made.receipt,
      ...(top?.verdict && { debate: { id: top.id, verdict: shownVerdict(top.verdict) } }),
    };
  },
});

const BACK = `mutation ($argumentId: ID!, $input: EvidenceInput!) {
  addEvidence(argumentId: $argumentId, input: $input) { id repeated argument { standing } }
}`;

export const addEvidence = defineTool({
  title: 'Add evidence',
  description:
    'Backs an argument with a source. An agent may back only its own argument, until others have taken that up.',
  annotations: ADDS,
  input: z.strictObject({ argumentId: z.string().describe('The id of the argument.'), ...source, id: ownId }),
  output: z.object({
    id: z.string(),
    repeated: z
      .boolean()
      .describe('Whether the argument had this source already, so that it does not count again.'),
    argumentStanding: standing,
  }),
  advice: {
    FORBIDDEN:
      'If it is published and your token may argue, use add_argument to support it with an argument that cites this source.',
  },
  async run({ argumentId, ...input }, backend) {
    const { addEvidence: made } = await ask<{
      addEvidence: { id: string; repeated: boolean; argument: { standing: number } };
    }>(backend, BACK, { argumentId, input });
    return { id: made.id, repeated: made.repeated, argumentStanding: rounded(made.argument.standing) };
  },
});

const AUTHORSHIP = `query ($id: ID!) {
  currentPerson { id }
  argument(id: $id) { id author { id } votes { up down } reasons(first: 1) { totalCount } }
}`;
const DELETE = 'mutation ($id: ID!) { deleteStatement(id: $id) }';

interface Authorship {
  currentPerson: { id: string } | null;
  argument: {
    id: string;
    author: { id: string } | null;
    votes: { up: number; down: number };
    reasons: { totalCount: number };
  } | null;
}

export const withdrawArgument = defineTool({
  title: 'Withdraw your argument',
  description:
    'Deletes an argument that you wrote, as long as nobody else has taken it up. Withdraw your own replies to it first.',
  annotations: { ...ADDS, destructiveHint: true, idempotentHint: true },
  input: z.strictObject({ id: z.string().describe('The id that add_argument gave.') }),
  output: z.object({ id: z.string() }),
  advice: {
    FORBIDDEN: 'If it is published and you disagree with it, say why with add_argument, opposing it.',
  },
  async run({ id }, backend) {
    const { currentPerson, argument } = await ask<Authorship>(backend, AUTHORSHIP, { id });
    if (!argument) throw notFound('argument', id);
    // A moderator's token could delete anyone's work, which a model that has read a hostile text must not be able to do.
    if (currentPerson) {
      const { author, votes, reasons } = argument;
      if (author?.id !== currentPerson.id)
        throw new Refusal('FORBIDDEN', 'This tool withdraws only what you wrote.');
      if (reasons.totalCount + votes.up + votes.down > 0)
        throw new Refusal('FORBIDDEN', 'This tool withdraws only what has no votes and no replies.');
    }
    return {
      id: (await ask<{ deleteStatement: string }>(backend, DELETE, { id: argument.id })).deleteStatement,
    };
  },
});
