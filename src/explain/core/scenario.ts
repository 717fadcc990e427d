import type { z } from 'zod';
import { byId, groupBy, required } from '../../common/collections.js';
import { badInput, idTaken, PublicError } from '../../common/errors.js';
import { reachable } from '../../common/graph.js';
import { mapInSteps, type Steps } from '../../common/steps.js';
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
import {
  argumentInput,
  assertFieldsOfKind,
  assertPremiseFits,
  statementChanges,
} from '../../debate/model/inputs.js';
import type { StatementRecord } from '../../debate/model/records.js';
import { endsOf, goneWith, linksWithout } from '../../debate/model/topology.js';
import { plainWording } from '../../debate/model/wording.js';
import type { VoteTotals } from '../../debate/scoring/inputs.js';
import { type ScoringGraph, settledSource, type Source } from '../../debate/scoring/network.js';
import { type ScoredGraph, scoringSteps } from '../../debate/scoring/score-debate.js';
import { STRENGTH_MODELS } from '../../debate/scoring/strength.js';
import { type DebateSlice, type SliceNode, sliceNodeOf, STEPS } from './slice.js';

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
export interface IdResolver {
  /** The id that a given one stands for, if the caller may know of it. */
  idOf(given: string): string | undefined;
  /** The record of one that is changed. Its votes may come as totals. */
  recordOf(id: string): Recorded;
}

interface Recorded {
  record: StatementRecord;
  totals?: VoteTotals;
}

/** A slice as a scenario leaves it. */
export interface EditedSlice extends DebateSlice {
  /** The statements that have lost a link. */
  touchedIds: string[];
  /** The records of those that were added or changed. */
  rewritten: ReadonlyMap<string, Recorded>;
}

/** Adds, then changes, removes and supposes, so that each can build on the one before. Figures stand as given. */
function edited(
  slice: DebateSlice,
  { add = [], change = [], remove = [], suppose = [] }: Scenario,
  resolver: IdResolver,
  now: Date,
): EditedSlice {
  const [statements, links] = [new Map(slice.statements), [...slice.links]];
  const rewritten = new Map<string, Recorded>();
  const put = (record: StatementRecord, totals?: VoteTotals): void => {
    rewritten.set(record.id, { record, totals });
    statements.set(record.id, sliceNodeOf(record, now, totals));
  };
  const named = (given: string, field: string): string => {
    const found = rewritten.has(given) ? given : resolver.idOf(given);
    if (found !== undefined && statements.has(found)) return found;
    const message = `scenario.${field} names ${JSON.stringify(given)}, and there is no such statement beneath this belief.`;
    throw new PublicError('NOT_FOUND', message, { field: `scenario.${field}` });
  };
  add.forEach(({ id: ownId, toId, stance, premise, ...fields }, index) => {
    // No id is blank, so this cannot clash with one.
    const fromId = ownId ?? ' '.repeat(index + 1);
    if (statements.has(fromId)) throw idTaken(fromId);
    const link = { fromId, toId: named(toId, `add[${index}].toId`), stance, premise };
    assertPremiseFits(link, statements.get(link.toId)?.intrinsic.kind, `scenario.add[${index}].premise`);
    links.push(link);
    put({ ...fields, id: fromId, kind: 'ARGUMENT', authored: true });
  });
  change.forEach(({ id: given, to }, index) => {
    const changedId = named(given, `change[${index}].id`);
    const { record, totals } = rewritten.get(changedId) ?? resolver.recordOf(changedId);
    assertFieldsOfKind(record.kind, to, `scenario.change[${index}].to`);
    const ratings = record.ratings?.filter(({ figure, binding }) => !(binding && figure in to));
    put({ ...record, ...to, ratings }, totals);
  });
  const removedIds = remove.map((given, index) => named(given, `remove[${index}]`));
  if (removedIds.includes(slice.topId)) throw badInput('scenario.remove', 'must not name the belief itself');
  const gone = goneWith(removedIds, links, (each) => statements.get(each)?.intrinsic.kind === 'ARGUMENT');
  for (const each of gone) statements.delete(each);
  suppose.forEach(({ id: given, holds }, index) => {
    const node = required(statements, named(given, `suppose[${index}].id`));
    if (node.supposed === !holds)
      throw badInput(
        `scenario.suppose[${index}]`,
        `must not contradict an earlier supposition about ${JSON.stringify(given)}`,
      );
    statements.set(node.id, { ...node, supposed: holds, stored: undefined });
  });
  const touchedIds = endsOf(links.filter(({ fromId, toId }) => gone.has(fromId) !== gone.has(toId)));
  return {
    ...slice,
    statements,
    links: gone.size > 0 ? linksWithout(gone, links) : links,
    touchedIds,
    rewritten,
  };
}

function assumedValidity(
  { conditions = [], otherwiseValidity }: SliceNode,
  assumed: ReadonlyMap<string, boolean>,
): number | undefined {
  const said = conditions.map(({ text, validity }) => ({ validity, holds: assumed.get(plainWording(text)) }));
  const holding = said.filter(({ holds }) => holds).map(({ validity }) => validity);
  if (holding.length > 0) return Math.min(...holding);
  return said.every(({ holds }) => holds === false) ? otherwiseValidity : undefined;
}

/** The slice with the scenario's edits made, and with its assumptions and half-life given to each argument. */
export function* sliceUnder(
  slice: DebateSlice,
  scenario: Scenario,
  resolver: IdResolver,
  now: Date,
): Steps<EditedSlice> {
  const { at = now, halfLifeDays, assume = [] } = scenario;
  const assumed = new Map(assume.map(({ condition, holds }) => [plainWording(condition), holds]));
  const after = edited(slice, scenario, resolver, now);
  yield after.statements.size * STEPS.perPlacing;
  if (assumed.size === 0 && !halfLifeDays) return after;
  const subjects = yield* mapInSteps(after.statements.values(), STEPS.perCopy, (node): SliceNode => {
    if (node.intrinsic.kind === 'BELIEF') return node;
    const ageInDays = Math.max(0, at.getTime() - node.intrinsic.freshSince.getTime()) / DAY_MS;
    const recency = halfLifeDays && 0.5 ** (ageInDays / halfLifeDays);
    return {
      ...node,
      intrinsic: { ...node.intrinsic, assumedValidity: assumedValidity(node, assumed), recency },
    };
  });
  return { ...after, statements: byId(subjects) };
}

/** The scores of the statements that the scenario leaves, at least of all that it can have moved. */
export function scoresUnder(after: EditedSlice, scenario: Scenario, now: Date): Steps<ScoredGraph> {
  const { at = now, model, halfLifeDays, assume = [] } = scenario;
  const movesEverything = scenario.at ?? model ?? halfLifeDays ?? assume.length > 0;
  return movesEverything
    ? scoringSteps({ statements: [...after.statements.values()], links: after.links }, at, model)
    : scoringSteps(graphAbove(after), now);
}

/**
 * The graph in which only the touched statements and those above them are scored anew, as a write would do.
 * A statement with no stored figures counts as touched.
 */
function graphAbove({ topId, statements, links, touchedIds }: EditedSlice): ScoringGraph<SliceNode> {
  const leaving = groupBy(links, ({ fromId }) => fromId);
  const startIds = [topId, ...touchedIds];
  for (const { id, stored } of statements.values()) if (!stored) startIds.push(id);
  const affected = reachable(startIds, (id) => leaving.get(id)?.map(({ toId }) => toId) ?? []);

  const settled = new Map<string, Source>();
  const counted = links.filter(({ fromId, toId }) => {
    if (affected.has(fromId)) return true;
    const reason = affected.has(toId) ? statements.get(fromId) : undefined;
    if (!reason?.stored || reason.held) return false;
    if (!settled.has(fromId))
      settled.set(fromId, settledSource(fromId, reason.intrinsic, reason.stored, leaving.get(fromId) ?? []));
    return true;
  });
  return {
    statements: [...affected].flatMap((id) => statements.get(id) ?? []),
    links: counted,
    settled: [...settled.values()],
  };
}
