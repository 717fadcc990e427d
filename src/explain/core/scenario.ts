import type { z } from 'zod';
import { argumentInput, refuseFieldsOfOtherKind, statementChanges } from '../../beliefs/core/fields.js';
import { graphOf } from '../../beliefs/core/figures.js';
import type { Suppositions } from '../../beliefs/core/network.js';
import type { StatementRecord } from '../../beliefs/core/records.js';
import { type Scores, scoringSteps } from '../../beliefs/core/score-graph.js';
import { STRENGTH_MODELS } from '../../beliefs/core/strength-models.js';
import { plainWording } from '../../beliefs/core/wording.js';
import { badInput, idTaken, PublicError } from '../../common/errors.js';
import type { Steps } from '../../common/steps.js';
import { DAY_MS } from '../../common/time.js';
import {
  flag,
  id,
  instant,
  label,
  list,
  object,
  oneOf,
  optional,
  positiveNumber,
} from '../../common/validation.js';
import { STEPS } from './evaluate.js';
import { goneWith, linksWithout } from './removal.js';
import { appraised, type Scene, type Staged } from './scene.js';

export const scenarioInput = object({
  remove: optional(list(id)),
  add: optional(list(argumentInput)),
  change: optional(list(object({ id, to: statementChanges }))),
  assume: optional(list(object({ condition: label, holds: flag }))),
  at: optional(instant),
  model: optional(oneOf(STRENGTH_MODELS)),
  halfLifeDays: optional(positiveNumber),
});

export type Scenario = z.output<typeof scenarioInput>;

/** The statement in the scene that an id of the scenario names, if the caller may know of it. */
export type Resolve = (id: string) => string | undefined;

/** Adds, then changes, then removes, so that each can build on the one before. Figures stand as given. */
function edited(
  scene: Scene,
  { add = [], change = [], remove = [] }: Scenario,
  resolve: Resolve,
  now: Date,
): Scene {
  const [statements, links] = [new Map(scene.statements), [...scene.links]];
  const addedIds = new Set<string>();
  const named = (given: string, field: string): Staged => {
    const statement = statements.get(addedIds.has(given) ? given : (resolve(given) ?? ''));
    if (statement) return statement;
    const message = `scenario.${field} names ${JSON.stringify(given)}, and there is no such statement beneath this belief.`;
    throw new PublicError('NOT_FOUND', message, { field: `scenario.${field}` });
  };
  add.forEach(({ id: ownId, toId, stance, ...fields }, index) => {
    // No id is blank, so this cannot clash with one.
    const fromId = ownId ?? ' '.repeat(index + 1);
    if (statements.has(fromId)) throw idTaken(fromId);
    links.push({ fromId, toId: named(toId, `add[${index}].toId`).record.id, stance });
    statements.set(fromId, {
      record: { ...fields, id: fromId, kind: 'ARGUMENT', createdAt: fields.createdAt ?? now },
    });
    addedIds.add(fromId);
  });
  change.forEach(({ id: given, to }, index) => {
    const { record, totals } = named(given, `change[${index}].id`);
    refuseFieldsOfOtherKind(record.kind, to, `scenario.change[${index}].to`);
    const ratings = record.ratings?.filter(({ figure, binding }) => !(binding && figure in to));
    statements.set(record.id, { record: { ...record, ...to, ratings }, totals });
  });
  const removedIds = remove.map((given, index) => named(given, `remove[${index}]`).record.id);
  if (removedIds.includes(scene.topId)) throw badInput('scenario.remove', 'must not name the belief itself');
  const gone = goneWith(removedIds, links, (each) => statements.get(each)?.record.kind === 'ARGUMENT');
  for (const each of gone) statements.delete(each);
  return { ...scene, statements, links: linksWithout(gone, links) };
}

function assumedValidity(
  { conditions = [], otherwiseValidity }: StatementRecord,
  assumed: ReadonlyMap<string, boolean>,
): number | undefined {
  const said = conditions.map(({ text, validity }) => ({ validity, holds: assumed.get(plainWording(text)) }));
  const holding = said.filter(({ holds }) => holds).map(({ validity }) => validity);
  if (holding.length > 0) return Math.min(...holding);
  return said.every(({ holds }) => holds === false) ? otherwiseValidity : undefined;
}

/** The scores of every statement that the scenario leaves. */
export function* play(
  scene: Scene,
  scenario: Scenario,
  resolve: Resolve,
  now: Date,
): Steps<Map<string, Scores>> {
  const { at = now, model, halfLifeDays, assume = [] } = scenario;
  const assumed = new Map(assume.map(({ condition, holds }) => [plainWording(condition), holds]));
  const suppose = (record: StatementRecord, freshSince: Date): Suppositions => ({
    assumedValidity: assumedValidity(record, assumed),
    recency:
      halfLifeDays && 0.5 ** (Math.max(0, at.getTime() - freshSince.getTime()) / DAY_MS / halfLifeDays),
  });
  const { statements, links } = edited(scene, scenario, resolve, now);
  const subjects = [...statements.values()].map((staged) => {
    const subject = appraised(staged, now);
    if (subject.own.kind === 'ARGUMENT')
      Object.assign(subject.own, suppose(staged.record, subject.own.freshSince));
    return subject;
  });
  yield subjects.length * STEPS.perPlacing;
  return yield* scoringSteps(graphOf(subjects, links), at, model);
}
