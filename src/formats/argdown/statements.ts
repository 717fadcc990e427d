import { badLine } from '../../common/errors.js';
import type { DraftStatement } from '../draft.js';
import { AUTHORED_FIELDS } from '../exported-fields.js';
import type { ImportNotes } from '../import-notes.js';
import { SCORE_FIELDS } from '../statement-rules.js';
import { plainText, type WebLink } from './content.js';
import { onOneLine } from './one-line.js';
import type { Element, Occurrence } from './outline.js';

const INPUTS = new Set(['id', 'kind', 'authored', 'evidence', 'exactText', 'exactTitle', ...AUTHORED_FIELDS]);

/** Merges the occurrences of each element into one statement. */
export function draftStatements(elements: readonly Element[], notes: ImportNotes): DraftStatement[] {
  const lineOfKey = new Map<string, number>();
  return elements.map((element) => {
    const { id: explicitId, exactText, exactTitle, ...fields } = inputsOf(element, notes);
    const line = mainOccurrence(element)?.line ?? 1;
    const key = explicitId === undefined ? element.title : keyOfId(explicitId, line);
    if (key !== undefined) {
      const taken = lineOfKey.get(key);
      if (taken) throw badLine(line, `The statement on line ${taken} has the same id.`);
      lineOfKey.set(key, line);
    }

    noteText(element, notes);
    const text = textOf(element);
    // Once someone has edited the visible text, the exact one is out of date.
    fields.text = typeof exactText === 'string' && onOneLine(exactText) === text ? exactText : text;
    if (exactTitle !== undefined) fields.title = exactTitle;
    else if (element.title !== undefined) fields.title = titleOf(element);
    if (typeof fields.kind === 'string') fields.kind = fields.kind.toUpperCase();
    const links = element.occurrences.flatMap(({ content }) => content?.links ?? []);
    if (links.length > 0) fields.evidence = withLinks(fields.evidence ?? [], links);
    return { id: element.id, ...(key !== undefined && { key }), line, fields };
  });
}

/** The place to look when the statement turns out to be invalid: its inputs, else its text. */
function mainOccurrence({ occurrences }: Element): Occurrence | undefined {
  return (
    occurrences.findLast(({ data }) => data.some(([name]) => INPUTS.has(name))) ??
    definitionAmong(occurrences) ??
    occurrences[0]
  );
}

/** As in Argdown's own maps: the text marked `isCanonical`, else the last. */
function definitionAmong(occurrences: readonly Occurrence[]): Occurrence | undefined {
  const definitions = occurrences.filter(({ content }) => content?.text);
  const isMarked = ({ data }: Occurrence): boolean =>
    data.some(([name, value]) => name === 'isCanonical' && value);
  return definitions.findLast(isMarked) ?? definitions.at(-1);
}

function inputsOf(element: Element, notes: ImportNotes): Record<string, unknown> {
  const inputs: Record<string, unknown> = {};
  for (const [name, value] of element.occurrences.flatMap(({ data }) => data)) {
    // A file may well have `authored` for a date or a name of its own.
    const isInput = INPUTS.has(name) && (name !== 'authored' || typeof value === 'boolean');
    if (!isInput && !SCORE_FIELDS.has(name)) {
      if (name !== 'isCanonical') notes.countNamed('Data values that scoring does not use, skipped', name);
      continue;
    }
    if (name in inputs && inputs[name] !== value)
      notes.countNamed('Data values replaced by a later one under the same title', name);
    inputs[name] = value;
  }
  return inputs;
}

function keyOfId(id: unknown, line: number): string {
  if (typeof id === 'number' || (typeof id === 'string' && id !== '')) return `id:${id}`;
  throw badLine(line, 'An id must be a word or a number. Put it in quotes.');
}

function titleOf({ title = '' }: Element): string {
  return plainText(title.slice(1, -1));
}

function writtenTexts({ occurrences }: Element): string[] {
  return [...new Set(occurrences.map(({ content }) => content?.text ?? ''))].filter(Boolean);
}

function textOf(element: Element): string {
  const written = definitionAmong(element.occurrences)?.content?.text;
  if (written !== undefined) return written;
  const conclusion = element.title === undefined ? element.structure?.conclusion : undefined;
  return conclusion ? `Argument for: ${textOf(conclusion)}` : titleOf(element);
}

function noteText(element: Element, notes: ImportNotes): void {
  const { length } = writtenTexts(element);
  if (length > 0) notes.count('Further texts under a title that has several, skipped', length - 1);
  else if (element.title === undefined) notes.count('Untitled arguments, named after their conclusion');
  else notes.count('Statements with no text, given their title');
}

/** Adds each linked page once. Evidence that is not a list is left as it is, for validation to refuse. */
function withLinks(evidence: unknown, links: readonly WebLink[]): unknown {
  if (!Array.isArray(evidence)) return evidence;
  const items = [...(evidence as ({ url?: unknown } | null)[])];
  const urls = new Set(items.map((item) => item?.url));
  for (const link of links) {
    if (!urls.has(link.url)) items.push(link);
    urls.add(link.url);
  }
  return items;
}
