import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { existingStatement } from '../../beliefs/service/lookups.js';
import { age } from '../../beliefs/service/rescore.js';
import { idsBeneath, linksFrom } from '../../beliefs/store/links.js';
import { allIds, wholeStatements } from '../../beliefs/store/scoring.js';
import { compareText } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { id as anId, optional, validate } from '../../common/validation.js';
import { conceptsById } from '../../concepts/store/concepts.js';
import type { Runner } from '../../neo4j/database.js';
import { peopleById } from '../../people/store/people.js';
import { conceptIdsIn, peopleIn } from '../core/mentions.js';
import type { ScoredDebate } from '../core/scored-file.js';

async function idsToExport(runner: Runner, beliefId?: string): Promise<Set<string>> {
  if (beliefId === undefined) return new Set(await allIds(runner));
  if ((await existingStatement(runner, beliefId)).kind !== 'BELIEF')
    throw badInput('id', 'must name a belief, but names an argument');
  return idsBeneath(runner, [beliefId]);
}

/** Lists that are empty say nothing, and a file is easier to read without them. */
function withoutEmptyLists<Fields extends object>(fields: Fields): Fields {
  const isSaid = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : value !== undefined);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isSaid(value))) as Fields;
}

/** Reads a belief with all beneath it, or everything, as of one revision and in a fixed order. */
export function readForExport(call: Call, beliefId?: string): Promise<ScoredDebate> {
  authorize(call.viewer, 'export');
  validate(optional(anId), beliefId, 'id');
  return call.inspect(async (write) => {
    await age(write);
    const ids = await idsToExport(write, beliefId);
    const whole = (await wholeStatements(write, ids)).sort(
      ({ record: a }, { record: b }) => compareText(b.kind, a.kind) || compareText(a.id, b.id),
    );
    const statements = whole.map(({ record }) =>
      withoutEmptyLists({ ...record, evidence: record.evidence?.map(withoutEmptyLists) }),
    );
    const links = (await linksFrom(write, ids))
      .filter(({ toId }) => ids.has(toId))
      .map(({ fromId, toId, stance, authorId }) => ({ fromId, toId, stance, authorId }))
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
