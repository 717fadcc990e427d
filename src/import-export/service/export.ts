import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { compareText } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { id as anId, optional, validate } from '../../common/validation.js';
import { WorkBudget } from '../../common/work-budget.js';
import { conceptsById } from '../../concepts/store/concepts.js';
import { conceptIdsIn, peopleIn } from '../../debate/model/records.js';
import { readerIn } from '../../debate/reader.js';
import { withoutEmptyLists } from '../../formats/exported-fields.js';
import type { ScoredDebate } from '../../formats/reasongraph/write.js';
import { type ExportFormat, writeDebate } from '../../formats/writers.js';
import { peopleById } from '../../people/store/people.js';

const STEPS = { perStatement: 1_000, perCharacter: 5 };

/** Reads a belief with all beneath it, or everything, as of one revision and in a fixed order. */
export function readForExport(
  context: RequestContext,
  format: ExportFormat,
  beliefId?: string,
): Promise<ScoredDebate> {
  const viewer = authorize(context.viewer, 'export');
  validate(optional(anId), beliefId, 'id');
  return context.readLocked(async (tx) => {
    const reader = readerIn(tx, viewer);
    const belief = beliefId === undefined ? undefined : await reader.get(beliefId);
    if (belief?.kind === 'ARGUMENT') throw badInput('id', 'must name a belief, but names an argument');
    // Only our JSON can say that a statement is held, so the other formats leave it out.
    const stored = await (format === 'json' ? reader : reader.withoutHeld()).whole(belief);
    const whole = stored.statements.sort(
      ({ record: a }, { record: b }) => compareText(b.kind, a.kind) || compareText(a.id, b.id),
    );
    const statements = await tx.budget.map(whole, STEPS.perStatement, ({ record }) =>
      withoutEmptyLists({ ...record, evidence: record.evidence?.map(withoutEmptyLists) }),
    );
    const links = stored.links
      .map(({ documentId, ...link }) => withoutEmptyLists(link))
      .sort((a, b) => compareText(a.toId, b.toId) || compareText(a.fromId, b.fromId));
    const people = await peopleById(
      tx,
      peopleIn({ statements, links })
        .map(({ id }) => id)
        .sort(compareText),
    );
    const concepts = await conceptsById(tx, conceptIdsIn({ statements }).sort(compareText));
    return {
      statements,
      links,
      people: [...people.values()].filter(({ name }) => name !== undefined),
      concepts: [...concepts.values()].map(({ id, name, description }) => ({ id, name, description })),
      scores: new Map(whole.map(({ node, evidence }) => [node.id, { figures: node, evidence }])),
      now: tx.now,
    };
  });
}

/** An export may be of any size, so its work never fails it. It can only keep the request's next one from starting. */
export async function exportAsText(
  context: RequestContext,
  format: ExportFormat,
  beliefId: string,
): Promise<string> {
  const [debate, budget] = [await readForExport(context, format, beliefId), new WorkBudget()];
  let text = '';
  for (const piece of writeDebate(format, debate)) {
    text += piece;
    budget.spend(piece.length * STEPS.perCharacter);
    await budget.pause();
  }
  context.budget.spendOnWrite(budget.steps);
  return text;
}
