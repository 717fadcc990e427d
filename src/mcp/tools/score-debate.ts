import { z } from 'zod';
import { groupBy, required } from '../../common/collections.js';
import { caption } from '../../common/text.js';
import type { WorkBudget } from '../../common/work-budget.js';
import type { Debate } from '../../debate/model/records.js';
import { debateScoringSteps } from '../../debate/scoring/score-debate.js';
import { explainerOf } from '../../explain/core/debate-explanations.js';
import { danglingLink } from '../../formats/document.js';
import { identified } from '../../import-export/core/identity.js';
import { PlacedError } from '../../import-export/core/places.js';
import { withFile } from '../../import-export/service/reading.js';
import { Refusal } from '../backend.js';
import { maxCharacters, outlineFields, outlineOf } from '../outline.js';
import { defineTool, READS, shownVerdict, usersText, verdict } from '../tool.js';

const MOST_CHARACTERS = 200_000;
/** Parsing runs in another thread, which its caller still pays for. */
const STEPS_PER_CHARACTER = 200;
/** What a belief takes before its outline has any room. */
const CHARACTERS_PER_BELIEF = 1_000;
const MOST_NOTES = 5;

const EXAMPLE =
  '[Tea]: We should switch to tea.\n  + It is cheaper.\n  - Most of us prefer coffee.\n    - Nobody has asked us.';

/** Its statements get the ids s1, s2 and so on, since they are stored nowhere and a short id reads better. */
function parsed(content: string, now: Date, budget: WorkBudget): Promise<Debate & { notes: string[] }> {
  budget.spend(content.length * STEPS_PER_CHARACTER);
  return withFile({ content, hints: {}, now }, ({ file }) => {
    if ('kind' in file) throw new Refusal('BAD_USER_INPUT', `This is a list of ${file.kind}, and no debate.`);
    const { statements, links, notes } = identified(file, '');
    const ids = new Map(statements.map(({ id }, place) => [id, `s${place + 1}`]));
    const dangling = links.find(({ toId }) => !ids.has(toId));
    if (dangling) throw new PlacedError(dangling, danglingLink(dangling));
    return Promise.resolve({
      notes,
      statements: statements.map(({ key, id, ...record }) => ({ ...record, id: required(ids, id) })),
      links: links.map((link) => ({
        ...link,
        fromId: required(ids, link.fromId),
        toId: required(ids, link.toId),
      })),
    });
  });
}

export const scoreDebate = defineTool({
  title: 'Score a draft debate',
  description:
    'Scores a debate that is written in Argdown, and stores nothing. It weighs how the reasons bear on each other, and ' +
    `not whether they are true: with no figures such as {coherence: 80} after a reason, a verdict stays near 50. Example:\n${EXAMPLE}`,
  annotations: READS,
  input: z.strictObject({
    argdown: z
      .string()
      .max(MOST_CHARACTERS)
      .describe('A claim, and beneath it its reasons, indented, each after + or -.'),
    maxCharacters,
  }),
  output: z.object({
    beliefs: z
      .array(z.object({ text: usersText('The claim.'), verdict, ...outlineFields }))
      .describe(
        'The claims with the most reasons first. The ids mean nothing to other tools, so raise maxCharacters to see more.',
      ),
    beliefCount: z.number().describe('How many claims it has in all.'),
    notes: z.array(usersText('What was skipped or reshaped.')),
  }),
  advice: {
    BAD_USER_INPUT: `Correct the text, and call again. This tool has no flags. Argdown looks like this:\n${EXAMPLE}`,
  },
  async run({ argdown, maxCharacters: limit }, backend) {
    const [now, budget] = [new Date(), backend.newBudget()];
    try {
      await budget.pause();
      const debate = await parsed(argdown, now, budget);
      const scores = await budget.runTimeSliced(debateScoringSteps(debate, now));
      const [explainer, linksTo] = [
        explainerOf(debate, now, scores),
        groupBy(debate.links, ({ toId }) => toId),
      ];
      const reasonCountOf = ({ id }: { id: string }): number => linksTo.get(id)?.length ?? 0;
      const all = debate.statements
        .filter(({ kind }) => kind === 'BELIEF')
        .sort((a, b) => reasonCountOf(b) - reasonCountOf(a));
      // Prose between the arguments reads as claims with no reasons, which would only take up room.
      const argued = all.filter((belief) => reasonCountOf(belief) > 0);
      const shown = (argued.length > 0 ? argued : all).slice(
        0,
        Math.min(10, Math.floor(limit / CHARACTERS_PER_BELIEF)),
      );
      const notes = debate.notes
        .slice(0, MOST_NOTES)
        .map((note) => caption(note, Math.floor(limit / (5 * MOST_NOTES))));
      let room = limit - JSON.stringify({ beliefs: [], beliefCount: all.length, notes }).length;
      const statements = debate.statements.map(({ id, text }) => ({
        id,
        text,
        standing: required(scores, id).figures.standing,
        marks: [],
      }));
      // The smallest go first, so that the largest get the room which those leave.
      const beliefs = shown.toReversed().map(({ id, text }, done) => {
        const share = Math.floor(room / (shown.length - done));
        const length = Math.floor(share / 5);
        const head = { text: caption(text, length), verdict: shownVerdict(explainer.verdictOn(id), length) };
        const result = { ...head, ...outlineOf({ statements, links: debate.links }, id, share, head) };
        room -= JSON.stringify(result).length + 1;
        return result;
      });
      return { beliefs: beliefs.reverse(), beliefCount: all.length, notes };
    } finally {
      budget.close();
    }
  },
});
