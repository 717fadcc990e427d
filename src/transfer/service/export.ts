import { authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { Call } from '../../api/call.js';
import { existingStatement } from '../../beliefs/service/lookups.js';
import { linksFrom } from '../../beliefs/store/links.js';
import { wholeStatements } from '../../beliefs/store/scoring.js';
import { allVisible, visibleBeneath } from '../../beliefs/store/sight.js';
import { compareText } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { id as anId, optional, validate } from '../../common/validation.js';
import { conceptsById } from '../../concepts/store/concepts.js';
import type { Runner } from '../../neo4j/database.js';
import { peopleById } from '../../people/store/people.js';
import { withoutEmptyLists } from '../core/formats/exported-fields.js';
import type { ExportFormat } from '../core/formats/writers.js';
import { conceptIdsIn, peopleIn } from '../core/mentions.js';
import type { ScoredDebate } from '../core/scored-file.js';

/** Only our JSON can say that a statement is held, so the other formats leave it out. */
async function idsToExport(
  runner: Runner,
  viewer: Viewer,
  format: ExportFormat,
  beliefId?: string,
): Promise<Set<string>> {
  const sight = { seesAll: format === 'json' };
  if (beliefId === undefined) return allVisible(runner, sight);
  const belief = await existingStatement(runner, viewer, beliefId);
  if (belief.kind !== 'BELIEF') throw badInput('id', 'must name a belief, but names an argument');
  return visibleBeneath(runner, belief.id, sight);
}

/** Reads a belief with all beneath it, or everything, as of one revision and in a fixed order. */
export function readForExport(call: Call, format: ExportFormat, beliefId?: string): Promise<ScoredDebate> {
  const viewer = authorize(call.viewer, 'export');
  validate(optional(anId), beliefId, 'id');
  return call.inspect(async (write) => {
    const ids = await idsToExport(write, viewer, format, beliefId);
    const whole = (await wholeStatements(write, ids)).sort(
      ({ record: a }, { record: b }) => compareText(b.kind, a.kind) || compareText(a.id, b.id),
    );
    const statements = whole.map(({ record }) =>
      withoutEmptyLists({ ...record, evidence: record.evidence?.map(withoutEmptyLists) }),
    );
    const links = (await linksFrom(write, ids))
      .filter(({ toId }) => ids.has(toId))
      .map(({ documentId, ...link }) => withoutEmptyLists(link))
      .sort((a, b) => compareText(a.toId, b.toId) || compareText(a.fromId, b.fromId));
    const people = await peopleById(
      write,
      peopleIn({ statements, links })
        .map(({ id }) => id)
        .sort(compareText),
    );
    const concepts = await conceptsById(write, conceptIdsIn({ statements }).sort(compareText));
    return {
      statements,
      links,
      people: [...people.values()].filter(({ name }) => name !== undefined),
      concepts: [...concepts.values()].map(({ id, name, description }) => ({ id, name, description })),
      scores: new Map(whole.map(({ node, evidence }) => [node.id, { figures: node, evidence }])),
      now: write.now,
    };
  });
}
