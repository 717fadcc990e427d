import type { z } from 'zod';
import {
  argumentInput,
  refuseFieldsOfOtherKind,
  refuseMisplacedPremise,
  statementChanges,
} from '../../beliefs/core/fields.js';
import type { VoteTotals } from '../../beliefs/core/inputs.js';
import type { StatementRecord } from '../../beliefs/core/records.js';
import { type ScoredGraph, scoringSteps } from '../../beliefs/core/score-graph.js';
import { STRENGTH_MODELS } from '../../beliefs/core/strength-models.js';
import { endsOf } from '../../beliefs/core/topology.js';
import { plainWording } from '../../beliefs/core/wording.js';
import { required } from '../../common/collections.js';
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
import { graphAbove } from './affected.js';
import { STEPS } from './evaluate.js';
import { goneWith, linksWithout } from './removal.js';
import { type Scene, stage, type Staged } from './scene.js';

export const scenarioInput = object({
  remove: optional(list(id)),
  add: optional(list(argumentInput)),
  change: optional(list(object({ id, to: statementChanges }))),
  assume: optional(list(object({ condition: label, holds: flag }))),
  suppose: optional(list(object({ id, holds: flag }))),
  at: optional(instant),
  model: optional(oneOf(STRENGTH_MODELS)),
  halfLifeDays: optional(positiveNumber),
});

export type Scenario = z.output<typeof scenarioInput>;

/** What is stored of the statements that a scenario names. */
export interface Cast {
  /** The id that a given one stands for, if the caller may know of it. */
  idOf(given: string): string | undefined;
  /** The record of one that is changed. Its votes may come as totals. */
  recordOf(id: string): Recorded;
}

interface Recorded {
  record: StatementRecord;
  totals?: VoteTotals;
}

/** Adds, then changes, removes and supposes, so that each can build on the one before. Figures stand as given. */
function edited(
  scene: Scene,
  { add = [], change = [], remove = [], suppose = [] }: Scenario,
  cast: Cast,
  now: Date,
): Scene & { touchedIds: string[] } {
  const [statements, links] = [new Map(scene.statements), [...scene.links]];
  const rewritten = new Map<string, Recorded>();
  const put = (record: StatementRecord, totals?: VoteTotals): void => {
    rewritten.set(record.id, { record, totals });
    statements.set(record.id, stage(record, now, totals));
  };
  const named = (given: string, field: string): string => {
    const found = rewritten.has(given) ? given : cast.idOf(given);
    if (found !== undefined && statements.has(found)) return found;
    const message = `scenario.${field} names ${JSON.stringify(given)}, and there is no such statement beneath this belief.`;
    throw new PublicError('NOT_FOUND', message, { field: `scenario.${field}` });
  };
  add.forEach(({ id: ownId, toId, stance, premise, ...fields }, index) => {
    // No id is blank, so this cannot clash with one.
    const fromId = ownId ?? ' '.repeat(index + 1);
    if (statements.has(fromId)) throw idTaken(fromId);
    const link = { fromId, toId: named(toId, `add[${index}].toId`), stance, premise };
    refuseMisplacedPremise(link, statements.get(link.toId)?.own.kind, `scenario.add[${index}].premise`);
    links.push(link);
    put({ ...fields, id: fromId, kind: 'ARGUMENT', authored: true });
  });
  change.forEach(({ id: given, to }, index) => {
    const changedId = named(given, `change[${index}].id`);
    const { record, totals } = rewritten.get(changedId) ?? cast.recordOf(changedId);
    refuseFieldsOfOtherKind(record.kind, to, `scenario.change[${index}].to`);
    const ratings = record.ratings?.filter(({ figure, binding }) => !(binding && figure in to));
    put({ ...record, ...to, ratings }, totals);
  });
  const removedIds = remove.map((given, index) => named(given, `remove[${index}]`));
  if (removedIds.includes(scene.topId)) throw badInput('scenario.remove', 'must not name the belief itself');
  const gone = goneWith(removedIds, links, (each) => statements.get(each)?.own.kind === 'ARGUMENT');
  for (const each of gone) statements.delete(each);
  suppose.forEach(({ id: given, holds }, index) => {
    const staged = required(statements, named(given, `suppose[${index}].id`));
    if (staged.supposed === !holds)
      throw badInput(
        `scenario.suppose[${index}]`,
        `must not contradict an earlier supposition about ${JSON.stringify(given)}`,
      );
    statements.set(staged.id, { ...staged, supposed: holds, stored: undefined });
  });
  const touchedIds = endsOf(links.filter(({ fromId, toId }) => gone.has(fromId) !== gone.has(toId)));
  return { ...scene, statements, links: gone.size > 0 ? linksWithout(gone, links) : links, touchedIds };
}

function assumedValidity(
  { conditions = [], otherwiseValidity }: Staged,
  assumed: ReadonlyMap<string, boolean>,
): number | undefined {
  const said = conditions.map(({ text, validity }) => ({ validity, holds: assumed.get(plainWording(text)) }));
  const holding = said.filter(({ holds }) => holds).map(({ validity }) => validity);
  if (holding.length > 0) return Math.min(...holding);
  return said.every(({ holds }) => holds === false) ? otherwiseValidity : undefined;
}

/** The scores of the statements that the scenario leaves, at least of all that it can have moved. */
export function* play(scene: Scene, scenario: Scenario, cast: Cast, now: Date): Steps<ScoredGraph> {
  const { at = now, model, halfLifeDays, assume = [] } = scenario;
  const assumed = new Map(assume.map(({ condition, holds }) => [plainWording(condition), holds]));
  const after = edited(scene, scenario, cast, now);
  const { statements, links } = after;
  yield statements.size * STEPS.perPlacing;
  const movesEverything = scenario.at ?? model ?? halfLifeDays ?? assumed.size > 0;
  if (!movesEverything) return yield* scoringSteps(graphAbove(after, after.touchedIds), now);
  const subjects = [...statements.values()].map((staged): Staged => {
    if (staged.own.kind === 'BELIEF' || (assumed.size === 0 && !halfLifeDays)) return staged;
    const ageInDays = Math.max(0, at.getTime() - staged.own.freshSince.getTime()) / DAY_MS;
    const recency = halfLifeDays && 0.5 ** (ageInDays / halfLifeDays);
    return { ...staged, own: { ...staged.own, assumedValidity: assumedValidity(staged, assumed), recency } };
  });
  return yield* scoringSteps({ statements: subjects, links }, at, model);
}
