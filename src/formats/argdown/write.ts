import { groupBy, required } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import { caption, unicodeEscape } from '../../common/text.js';
import { flagsOf, type Link, type LinkFlags, type StatementRecord } from '../../debate/model/records.js';
import { downwards, idsWithPremises } from '../../debate/model/topology.js';
import type { Figures } from '../../debate/scoring/figures.js';
import { authoredFlag, authoredInputs, mainScores } from '../exported-fields.js';
import type { ScoredDebate } from '../reasongraph/write.js';
import { onOneLine } from './one-line.js';

/** Writes a reference to a statement, with the flags of the link that its line makes. */
type Refer = (id: string, flags: LinkFlags) => string;

const MADE_UP_TITLE_CHARACTERS = 40;

// Besides the plain marks: the start of a comment, of front matter, and of a symbol such as .A. or :smile:.
const MARKUP = /[\\@#*_[\]<>{}]|\/(?=\/)|=(?==)|[.:](?=[^\s.:]*[.:])/g;

// A title has no escapes, and one that begins with these would read as a relation or a comment.
const NOT_IN_TITLE = /[[\]<>{}\\]/g;
const NOT_AT_START_OF_TITLE = /^[-+_! ]+/;

// What would end the data early or slow the lexer, what YAML forbids, and what reading would even out.
const NOT_IN_DATA =
  /[{}[<\u007F-\u00A0\u2007\u200B\u2028\u2029\u202F\u2060\uFEFF\uFFFE\uFFFF]|(?<=\/)\*|(?<=#)\(/g;

/**
 * A paragraph for each statement, with its reasons as references, so that depth and cycles need no nesting.
 * An argument's premises follow it as a premise-conclusion structure where Argdown allows one.
 */
export function* writeArgdown({ statements, links, scores }: ScoredDebate): Generator<string> {
  const titles = uniqueTitles(statements);
  const structures = chooseStructures(links);
  const premiseIds = new Set(links.filter(({ premise }) => premise).map(({ fromId }) => fromId));
  const conclusionIds = new Set(Array.from(structures.values(), ({ toId }) => toId));
  const references = new Map(
    statements.map(({ id, kind }) => {
      const title = required(titles, id);
      const isStatement = kind === 'BELIEF' || premiseIds.has(id) || conclusionIds.has(id);
      return [id, isStatement ? `[${title}]` : `<${title}>`];
    }),
  );
  const refer: Refer = (id, flags) => {
    const set = flagsOf(flags);
    return `${required(references, id)}${Object.keys(set).length > 0 ? ` ${asData(set)}` : ''}`;
  };
  // Argdown drops an attack on a structure by a statement that attacks its premise too, but keeps an undercut.
  const premiseOpposerIds = new Set(
    links
      .filter(({ stance, toId }) => stance === 'OPPOSES' && premiseIds.has(toId))
      .map(({ fromId }) => fromId),
  );
  const symbolOf = ({ fromId, toId, stance }: Link): string => {
    if (stance === 'SUPPORTS') return '+';
    return structures.has(toId) && premiseOpposerIds.has(fromId) ? '<_' : '-';
  };

  const linksTo = groupBy(links, ({ toId }) => toId);
  for (const [index, statement] of statements.entries()) {
    const { id } = statement;
    const definition = definitionOf(statement, required(titles, id), required(scores, id).figures);
    yield `${index === 0 ? '' : '\n'}${required(references, id)}: ${definition}\n`;
    const [reasons, conclusion] = [linksTo.get(id) ?? [], structures.get(id)];
    for (const link of reasons) {
      const isInStructure = structures.has(link.fromId) || (conclusion !== undefined && link.premise);
      if (!isInStructure) yield `  ${symbolOf(link)} ${refer(link.fromId, link)}\n`;
    }
    if (conclusion)
      yield* structureLines(
        reasons.filter(({ premise }) => premise),
        conclusion,
        refer,
      );
  }
}

function definitionOf(statement: StatementRecord, writtenTitle: string, figures: Figures): string {
  const { id, kind, title, text } = statement;
  const visibleText = onOneLine(text);
  const data = asData({
    id,
    kind: kind.toLowerCase(),
    exactTitle: title === writtenTitle ? undefined : (title ?? null),
    exactText: text === visibleText ? undefined : text,
    ...authoredInputs(statement),
    ...authoredFlag(figures),
    ...mainScores(figures),
  });
  return `${visibleText.replace(MARKUP, '\\$&')} ${data}`;
}

function* structureLines(premises: readonly Link[], conclusion: Link, refer: Refer): Generator<string> {
  yield '\n';
  for (const [index, { fromId, unconfirmed }] of premises.entries()) {
    yield `(${index + 1}) ${refer(fromId, { unconfirmed })}\n`;
  }
  yield `----\n(${premises.length + 1}) ${refer(conclusion.toId, conclusion)}\n`;
}

/** Argdown refers to a statement only by title, and merges those that share one. */
function uniqueTitles(statements: readonly StatementRecord[]): Map<string, string> {
  // The library keeps titles as the keys of a plain object, and loses [constructor].
  const taken = new Set(Object.getOwnPropertyNames(Object.prototype));
  const uses = new Map<string, number>();
  const titles = new Map<string, string>();
  // Those with a title of their own choose first.
  const inTurn = statements.toSorted((a, b) => Number(a.title === undefined) - Number(b.title === undefined));
  for (const { id, title, text } of inTurn) {
    const words = onOneLine((title ?? caption(text, MADE_UP_TITLE_CHARACTERS)).replace(NOT_IN_TITLE, ' '));
    const base = words.replace(NOT_AT_START_OF_TITLE, '') || '…';
    let unique = base;
    while (taken.has(unique)) {
      const use = (uses.get(base) ?? 1) + 1;
      uses.set(base, use);
      unique = `${base} (${use})`;
    }
    taken.add(unique);
    titles.set(id, unique);
  }
  return titles;
}

/** YAML on one line. Only our own field names are keys, so they need no quotes. */
function asData(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value).replace(NOT_IN_DATA, unicodeEscape);
  if (Array.isArray(value)) return `[${value.map(asData).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([name, item]) => `${name}: ${asData(item)}`).join(', ')}}`;
}

/**
 * Chooses the arguments to write as premise-conclusion structures, and gives each one's link to its conclusion.
 *
 * In Argdown such an argument supports one conclusion, and any other relation from it starts at that
 * conclusion instead. So its only link must be one of plain support. Also, premises and conclusions are
 * [statements], while only an <argument> has a structure: where one candidate concludes in another, only one
 * of the two can have it. Choosing from the bottom up gives the most structures.
 */
function chooseStructures(links: readonly Link[]): Map<string, Link> {
  const withPremises = idsWithPremises(links);
  const candidates = new Map<string, Link>();
  for (const [id, [link, ...others]] of groupBy(links, ({ fromId }) => fromId)) {
    const isPlainSupport = link?.stance === 'SUPPORTS' && !link.premise && link.toId !== id;
    if (withPremises.has(id) && isPlainSupport && others.length === 0) candidates.set(id, link);
  }

  const chosen = new Map<string, Link>();
  const conclusionIds = new Set<string>();
  for (const id of connectedGroups(candidates.keys(), downwards([...candidates.values()])).flat()) {
    const link = candidates.get(id);
    if (!link || conclusionIds.has(id) || chosen.has(link.toId)) continue;
    chosen.set(id, link);
    conclusionIds.add(link.toId);
  }
  return chosen;
}
