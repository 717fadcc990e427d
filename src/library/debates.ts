import { badInput, notFound } from '../common/errors.js';
import { oneOf, optional, validate } from '../common/validation.js';
import type { ConceptRecord } from '../concepts/core/records.js';
import { assertPremiseFits } from '../debate/model/inputs.js';
import type { Debate, PersonRecord, StatementKind } from '../debate/model/records.js';
import { linksWithout } from '../debate/model/topology.js';
import type { Figures } from '../debate/scoring/figures.js';
import { scoreDebate as scoreChecked } from '../debate/scoring/score-debate.js';
import { STRENGTH_MODELS, type StrengthModel } from '../debate/scoring/strength.js';
import { explainerOf, type Explanation } from '../explain/core/debate-explanations.js';
import { asText, type FileContent } from '../formats/decode.js';
import { EXPORT_FORMATS, type ExportFormat, writeDebate as piecesOf } from '../formats/writers.js';
import { readWholeDebate } from '../import-export/core/whole-debate.js';

export interface DebateFile extends Debate {
  format: string;
  /** What was skipped or reshaped. */
  notes: string[];
  people: PersonRecord[];
  concepts: ConceptRecord[];
}

interface When {
  /** The instant as of which arguments have aged. By default the present. */
  now?: Date;
}

function checked<Given extends Debate>(debate: Given): Given {
  const kinds = new Map<string, StatementKind>();
  debate.statements.forEach(({ id, kind }, index) => {
    if (kinds.has(id))
      throw badInput(`statements[${index}].id`, `must be unique, but ${JSON.stringify(id)} is there twice`);
    kinds.set(id, kind);
  });
  debate.links.forEach((link, index) => {
    for (const end of ['fromId', 'toId'] as const)
      if (!kinds.has(link[end]))
        throw badInput(
          `links[${index}].${end}`,
          `must name a statement, but is ${JSON.stringify(link[end])}`,
        );
    if (link.premise) assertPremiseFits(link, kinds.get(link.toId), `links[${index}].premise`);
  });
  return debate;
}

/** Reads and checks Argdown, Kialo, AIF or Reasongraph JSON. Its ids are those that importing it as `documentId` gives. */
export async function readDebate(
  content: FileContent,
  { documentId = '', now = new Date() }: When & { documentId?: string } = {},
): Promise<DebateFile> {
  return readWholeDebate(asText(content), documentId, now);
}

/** Every statement's figures, by its id. */
export function scoreDebate(
  debate: Debate,
  { now = new Date(), model }: When & { model?: StrengthModel } = {},
): Map<string, Figures> {
  const scored = scoreChecked(
    checked(debate),
    now,
    validate(optional(oneOf(STRENGTH_MODELS)), model, 'model'),
  );
  return new Map(Array.from(scored, ([id, { figures }]) => [id, figures]));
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

function withoutHeld({ statements, links }: Debate): Debate {
  const heldIds = new Set(statements.filter(({ held }) => held).map(({ id }) => id));
  return {
    statements: statements.filter(({ id }) => !heldIds.has(id)),
    links: linksWithout(heldIds, links),
  };
}

/** The debate as a file, with its scores. Only JSON can say that a statement is held, so the others leave it out. */
export function writeDebate(
  debate: Debate & Partial<DebateFile>,
  format: ExportFormat,
  { now = new Date() }: When = {},
): string {
  const { people = [], concepts = [] } = checked(debate);
  const { statements, links } = format === 'json' ? debate : withoutHeld(debate);
  const scored = { statements, links, people, concepts, scores: scoreChecked(debate, now), now };
  return [...piecesOf(validate(oneOf(EXPORT_FORMATS), format, 'format'), scored)].join('');
}
