import { at } from '../common/collections.js';
import { badInput, notFound } from '../common/errors.js';
import { oneOf, optional, validate } from '../common/validation.js';
import type { ConceptRecord } from '../concepts/core/records.js';
import { assertPremiseFits } from '../debate/model/inputs.js';
import type { Debate, PersonRecord } from '../debate/model/records.js';
import type { Figures } from '../debate/scoring/figures.js';
import { IndexedDebate, NONE } from '../debate/scoring/indexed-debate.js';
import { scoreDebate as scoreChecked } from '../debate/scoring/score-debate.js';
import { STRENGTH_MODELS, type StrengthModel } from '../debate/scoring/strength.js';
import { sweep } from '../debate/scoring/sweep.js';
import type { WholeQuestion } from '../decisions/core/findings.js';
import { explainerOf, type Explanation } from '../explain/core/debate-explanations.js';
import { asText, type FileContent } from '../formats/file-content.js';
import { checkedQuestions } from '../formats/question-rules.js';
import { withoutHeld } from '../formats/without-held.js';
import { EXPORT_FORMATS, type ExportFormat, writeDebate as piecesOf } from '../formats/writers.js';
import { readWholeDebate } from '../import-export/core/whole-debate.js';

export interface DebateFile extends Debate {
  format: string;
  /** What was skipped or reshaped. */
  notes: string[];
  /** Left out if it has none. */
  questions?: WholeQuestion[];
  people: PersonRecord[];
  concepts: ConceptRecord[];
}

interface When {
  /** The instant as of which arguments have aged. By default the present. */
  now?: Date;
}

function assertUniqueIds({ statements, indexes }: IndexedDebate): void {
  if (indexes.size === statements.length) return;
  const seen = new Set<string>();
  statements.forEach(({ id }, index) => {
    if (seen.has(id))
      throw badInput(`statements[${index}].id`, `must be unique, but ${JSON.stringify(id)} is there twice`);
    seen.add(id);
  });
}

function assertLinksFit(debate: IndexedDebate): void {
  debate.links.forEach((link, index) => {
    const end = debate.sourceOf(index) === NONE ? 'fromId' : debate.targetOf(index) === NONE && 'toId';
    if (end)
      throw badInput(`links[${index}].${end}`, `must name a statement, but is ${JSON.stringify(link[end])}`);
    if (link.premise)
      assertPremiseFits(link, at(debate.statements, debate.targetOf(index)).kind, `links[${index}].premise`);
  });
}

function checked(given: Debate): IndexedDebate {
  const debate = IndexedDebate.of(given);
  assertUniqueIds(debate);
  assertLinksFit(debate);
  return debate;
}

/** Reads and checks Argdown, Kialo, AIF or Reasongraph JSON. Its ids are those that importing it as `documentId` gives. */
export async function readDebate(
  content: FileContent,
  { documentId = '', now = new Date(), encoding }: When & { documentId?: string; encoding?: string } = {},
): Promise<DebateFile> {
  const { text, notes } = asText(content, encoding);
  const { questions, ...debate } = await readWholeDebate(text, documentId, now);
  debate.notes.unshift(...notes);
  return questions.length > 0 ? { ...debate, questions } : debate;
}

/** Every statement's figures, by its id. */
export function scoreDebate(
  debate: Debate,
  { now = new Date(), model }: When & { model?: StrengthModel } = {},
): Map<string, Figures> {
  const { figures } = sweep(checked(debate), now, validate(optional(oneOf(STRENGTH_MODELS)), model, 'model'));
  const scores = new Map<string, Figures>();
  debate.statements.forEach(({ id }, index) => scores.set(id, at(figures, index)));
  return scores;
}

/** A belief's verdict. For its standing and its strength: what each hangs on, and each direct reason's share of it. */
export function explainBelief(
  debate: Debate,
  beliefId: string,
  { now = new Date() }: When = {},
): Explanation {
  if (!debate.statements.some(({ id, kind }) => id === beliefId && kind === 'BELIEF'))
    throw notFound('belief', beliefId);
  return explainerOf(checked(debate), now).explain(beliefId);
}

/** The debate as a file, with its scores. Only JSON can say that a statement is held, so the others leave it out. */
export function writeDebate(
  debate: Debate & Partial<DebateFile>,
  format: ExportFormat,
  { now = new Date() }: When = {},
): string {
  const indexed = checked(debate);
  const { statements, links, people = [], concepts = [] } = debate;
  const questions = checkedQuestions(debate, statements, now);
  const whole = { statements, links, questions, people, concepts, scores: scoreChecked(indexed, now), now };
  const scored = format === 'json' ? whole : withoutHeld(whole);
  return [...piecesOf(validate(oneOf(EXPORT_FORMATS), format, 'format'), scored)].join('');
}
