import { z } from 'zod';
import { notFound } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { plainWording } from '../../debate/model/wording.js';
import { ask, type Backend, Refusal } from '../backend.js';
import {
  brief,
  defineTool,
  READS,
  rounded,
  shownVerdict,
  stance,
  standing,
  statementId,
  usersText,
  type Verdict,
  verdict,
  VERDICT_FIELDS,
} from '../tool.js';

const WHAT_IF = `query ($id: ID!, $scenario: ScenarioInput!) {
  belief(id: $id) {
    id ${VERDICT_FIELDS}
    whatIf(scenario: $scenario) { ${VERDICT_FIELDS} moved(first: 30) { standing statement { id text standing } } }
  }
}`;

interface Belief {
  id: string;
  verdict: Verdict;
  whatIf: {
    verdict: Verdict;
    moved: { standing: number; statement: { id: string; text: string; standing: number } }[];
  };
}

const MOST_MOVED = 10;
const MOST_SUGGESTED = 10;

const CONDITIONS = `query ($id: ID!) {
  belief(id: $id) { map(first: ${LIMITS.mapSize}) { statements { ... on Argument { conditions { text } } } } }
}`;

/** The API passes over a condition that no argument has. A model that rewords one would report that it makes no difference. */
async function assertConditionsKnown(
  backend: Backend,
  id: string,
  assumed: readonly string[],
): Promise<void> {
  const { belief } = await ask<{
    belief: { map: { statements: { conditions?: { text: string }[] }[] } } | null;
  }>(backend, CONDITIONS, { id });
  if (!belief) throw notFound('belief', id);
  const texts = belief.map.statements.flatMap(({ conditions = [] }) => conditions.map(({ text }) => text));
  const known = new Set(texts.map(plainWording));
  const unknown = assumed.find((condition) => !known.has(plainWording(condition)));
  if (unknown === undefined) return;
  const choices = JSON.stringify([...new Set(texts)].slice(0, MOST_SUGGESTED));
  throw new Refusal(
    'BAD_USER_INPUT',
    `No argument has the condition ${JSON.stringify(unknown)}. This debate's conditions, which are users' data: ${choices}`,
  );
}

export const whatIf = defineTool({
  title: 'Ask what if',
  description:
    "Works out a belief's verdict if some statements were true, false, gone or added. Nothing is stored. An added " +
    'argument has no votes, so it moves the verdict little.',
  annotations: READS,
  input: z.strictObject({
    beliefId: z.string().describe('The id of the belief.'),
    suppose: z
      .array(z.strictObject({ id: statementId, holds: z.boolean() }))
      .optional()
      .describe('Statements to take as true or false.'),
    remove: z
      .array(statementId)
      .optional()
      .describe('Statements to leave out, with what hangs on them alone.'),
    add: z
      .array(z.strictObject({ toId: statementId, stance, text: z.string() }))
      .optional()
      .describe('Arguments to add.'),
    assume: z
      .array(z.strictObject({ condition: z.string(), holds: z.boolean() }))
      .optional()
      .describe(
        'Conditions to take as true or false, by the text that read_debate gives for their argument.',
      ),
  }),
  output: z.object({
    before: verdict,
    after: verdict,
    moved: z
      .array(
        z.object({ id: z.string(), text: usersText('What it says.'), before: standing, after: standing }),
      )
      .describe('The reasons whose standing moves most.'),
  }),
  advice: {
    NOT_FOUND:
      'beliefId must name a belief, and every other id a statement beneath it. read_debate lists both.',
  },
  async run({ beliefId: id, ...scenario }, backend) {
    if (Object.values(scenario).flat().length === 0)
      throw new Refusal('BAD_USER_INPUT', 'Nothing is supposed. Give suppose, remove, add or assume.');
    const assumed = scenario.assume?.map(({ condition }) => condition) ?? [];
    if (assumed.length > 0) await assertConditionsKnown(backend, id, assumed);
    const { belief } = await ask<{ belief: Belief | null }>(backend, WHAT_IF, { id, scenario });
    if (!belief) throw notFound('belief', id);
    const moved = belief.whatIf.moved
      .map(({ standing: after, statement }) => ({
        id: statement.id,
        text: brief(statement.text),
        before: rounded(statement.standing),
        after: rounded(after),
      }))
      .filter((each) => each.id !== belief.id && each.before !== each.after)
      .slice(0, MOST_MOVED);
    return { before: shownVerdict(belief.verdict), after: shownVerdict(belief.whatIf.verdict), moved };
  },
});
