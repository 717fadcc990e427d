// Picks what a report tells of a debate.

import { compareText, required, sum } from '../../common/collections.js';
import { atMost, type Steps } from '../../common/steps.js';
import { caption } from '../../common/text.js';
import type { Option } from '../../debate/model/questions.js';
import type { StatementRecord } from '../../debate/model/records.js';
import type { Figures } from '../../debate/scoring/figures.js';
import type { Reason, Source, Vertex } from '../../debate/scoring/network.js';
import { standingAt } from '../../debate/scoring/standing.js';
import { sidesBeneath, standingCruxes } from '../../explain/core/cruxes.js';
import {
  type CountedNetwork,
  type DebateSlice,
  type SliceNode,
  solvedNetwork,
} from '../../explain/core/slice.js';
import { Supposer, type Swing } from '../../explain/core/suppositions.js';
import { loudestFirst, votesOn } from '../../explain/core/verdict.js';
import type { BeliefFindings, QuestionFindings, Quote, ReasonFindings } from './findings.js';
import { leaderOf, marginOf } from './margins.js';

/** How much of each kind a page has room for. */
const MOST = { options: 8, reasons: 3, sources: 3, cruxes: 5, objections: 3 };
const CHARACTERS = { text: 300, title: 100 };
/** A report is also written under the lock, where it must not wait for the cruxes of a tangle of cycles. */
const CRUX_STEPS = 10_000_000;
const STEPS_PER_OBJECTION = 100;

type ScoredSlice = DebateSlice<SliceNode & { intrinsic: Figures }>;
type Crux = Swing & { id: string };
type LookUp = (id: string) => Pick<StatementRecord, 'title' | 'text' | 'evidence'>;

/** The statements that a report quotes, and what it makes of them once their words have been looked up. */
interface Selection {
  ids: string[];
  findings: (lookUp: LookUp) => BeliefFindings;
}

/** The objections to the belief, and to what speaks for it at any depth, which nothing opposes. The loudest come first. */
function unansweredObjections(top: Vertex): (Reason & { targetId: string })[] {
  const { helping } = sidesBeneath(top);
  const found = new Map<Source, Reason & { targetId: string }>();
  for (const { id, reasons } of helping)
    for (const reason of reasons) {
      const objection = reason.source as Vertex;
      // One that opposes several statements is listed once, against the nearest.
      if (reason.stance !== 'OPPOSES' || objection === top || found.has(objection)) continue;
      if (objection.reasons.every(({ stance }) => stance !== 'OPPOSES'))
        found.set(objection, { ...reason, targetId: id });
    }
  return [...found.values()].sort(loudestFirst);
}

function quoteOf(id: string, lookUp: LookUp): Quote {
  const { title, text } = lookUp(id);
  const isTitled = title !== undefined && title !== text;
  return {
    id,
    text: caption(text, CHARACTERS.text),
    title: isTitled ? caption(title, CHARACTERS.title) : undefined,
  };
}

function reasonOf(id: string, figures: Figures, lookUp: LookUp): ReasonFindings {
  const sources = new Map<string, ReasonFindings['sources'][number]>();
  for (const { title, url } of lookUp(id).evidence ?? [])
    if (!sources.has(url ?? title))
      sources.set(url ?? title, { title: caption(title, CHARACTERS.title), url });
  return {
    ...quoteOf(id, lookUp),
    votes: figures.kind === 'ARGUMENT' ? { up: figures.upVotes, down: figures.downVotes } : undefined,
    sources: [...sources.values()].slice(0, MOST.sources),
    sourceCount: sources.size,
  };
}

/** A belief's own cruxes, and what those of the other beliefs would do to it. */
function* withSharedCruxes(
  own: Crux[],
  all: readonly Crux[],
  counted: CountedNetwork,
  now: Date,
): Steps<Crux[]> {
  const wanted = new Set(all.map(({ id }) => id));
  for (const { id } of own) wanted.delete(id);
  const shared = counted.network.flat().filter(({ id }) => wanted.has(id));
  if (shared.length === 0) return own;
  const [supposer, cruxes] = [new Supposer(counted, standingAt(now)), [...own]];
  for (const vertex of shared) cruxes.push({ id: vertex.id, ...(yield* supposer.swingOf(vertex)) });
  return cruxes;
}

/** For a belief, or for all the options of a question together. */
export function* selectFrom(slices: readonly ScoredSlice[], now: Date): Steps<Selection[]> {
  const own: (Crux[] | null)[] = [];
  for (const slice of slices) own.push(yield* atMost(CRUX_STEPS, standingCruxes(slice, MOST.cruxes, now)));
  const [all, selections]: [Crux[], Selection[]] = [own.flatMap((cruxes) => cruxes ?? []), []];
  for (const [index, slice] of slices.entries()) {
    const [counted, its] = [yield* solvedNetwork(slice, standingAt(now)), own[index]];
    const cruxes = its && (yield* atMost(CRUX_STEPS, withSharedCruxes(its, all, counted, now)));
    selections.push(yield* selectionOf(slice, counted.top, cruxes ?? undefined));
  }
  return selections;
}

function* selectionOf(slice: ScoredSlice, top: Vertex, cruxes: Crux[] | undefined): Steps<Selection> {
  const figuresOf = (id: string): Figures => required(slice.statements, id).intrinsic;
  const objections = unansweredObjections(top);
  yield (objections.length + top.reasons.length) * STEPS_PER_OBJECTION;
  const [pro = [], con = []] = ['SUPPORTS', 'OPPOSES'].map((stance) =>
    top.reasons
      .filter((reason) => reason.stance === stance)
      .sort(loudestFirst)
      .map(({ source }) => source.id),
  );
  const [mainPro, mainCon] = [pro.slice(0, MOST.reasons), con.slice(0, MOST.reasons)];
  const mainObjections = objections.slice(0, MOST.objections);
  return {
    ids: [
      top.id,
      ...mainPro,
      ...mainCon,
      ...(cruxes ?? []).map(({ id }) => id),
      ...mainObjections.flatMap(({ source, targetId }) => [source.id, targetId]),
    ],
    findings(lookUp) {
      const reason = (id: string): ReasonFindings => reasonOf(id, figuresOf(id), lookUp);
      return {
        ...quoteOf(top.id, lookUp),
        standing: figuresOf(top.id).standing,
        votes: sum(top.reasons, ({ source }) => votesOn(figuresOf(source.id))),
        pro: { main: mainPro.map(reason), count: pro.length },
        con: { main: mainCon.map(reason), count: con.length },
        cruxes: cruxes?.map(({ id, ifFalse, ifTrue }) => ({ ...quoteOf(id, lookUp), ifFalse, ifTrue })),
        unanswered: {
          main: mainObjections.map(({ source, targetId }) => ({
            ...reason(source.id),
            target: targetId === top.id ? undefined : quoteOf(targetId, lookUp),
          })),
          count: objections.length,
        },
      };
    },
  };
}

/** What a report says of a question as a whole, and the options that it tells of: the first few, the leader and the chosen one. */
export function selectOptions(
  question: { text: string; options: readonly Option[] },
  chosenId: string | undefined,
): { ids: string[]; findings: Omit<QuestionFindings, 'options'> } {
  const options = question.options
    .filter(({ held }) => !held)
    .sort((a, b) => b.standing - a.standing || compareText(a.id, b.id));
  const leader = leaderOf(options);
  return {
    ids: options
      .filter(({ id }, place) => place < MOST.options || id === leader?.id || id === chosenId)
      .map(({ id }) => id),
    findings: {
      text: question.text,
      optionCount: options.length,
      hasVotes: options.some(({ hasVotes }) => hasVotes),
      leader: leader && { id: leader.id, margin: marginOf(options, leader) },
      chosenId,
    },
  };
}
