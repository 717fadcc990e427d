import { badLine } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { label, object } from '../../common/validation.js';
import { BadRows } from '../bad-rows.js';
import type { ImportNotes } from '../import-notes.js';
import { ConceptFileBuilder, linkStrength, linkType } from './concept-file.js';
import { ListedConcepts, type Subject } from './edge-cells.js';
import {
  type EdgeColumns,
  edgeHeader,
  isBinaryColumn,
  isLabelColumn,
  isLinkType,
  saysNoLink,
  SUBJECT,
} from './edge-columns.js';
import type { ConceptFile, ReadingHints } from './learning-file.js';
import { isSureMark } from './marks.js';
import {
  type TableLayout,
  readRows,
  type TableRow,
  rowsUnder,
  sampleOf,
  withoutTrailingBlanks,
} from './table.js';
import { checkAt, onLine, plainName, typedId, typedOrBlank } from './values.js';

const edge = object({ prerequisite: typedId, concept: typedId, type: linkType, strength: linkStrength });
const named = object({ concept: typedId, name: typedOrBlank(label) });

/** A spreadsheet's last row may sum it up. A topic of that name has a prerequisite, or is one. */
function withoutTotal(rows: TableRow[], notes: ImportNotes): TableRow[] {
  const [[word = '', ...more], above] = [
    rows.at(-1)?.cells.filter((cell) => /\p{L}/u.test(cell)) ?? [],
    rows.slice(0, -1),
  ];
  const isTotal = more.length === 0 && /^(?:grand )?totals?:?$/i.test(word);
  if (!isTotal || above.some(({ cells }) => cells.includes(word))) return rows;
  notes.count('Rows of totals skipped');
  return above;
}

/** Leaves out the rows that a column marks as no link, and blanks that column. */
function withoutNonLinks(
  header: TableRow | undefined,
  rows: TableRow[],
  notes: ImportNotes,
): { header?: TableRow; rows: TableRow[] } {
  const columns = header ? [...header.cells.keys()] : [2, 3];
  const at = columns.find(
    (column) =>
      column > 1 &&
      isLabelColumn(
        header?.cells[column],
        rows.flatMap(({ cells }) => cells[column] || []),
      ),
  );
  if (at === undefined) return { header, rows };
  const blanked = ({ cells, line }: TableRow): TableRow => ({
    cells: cells.map((cell, column) => (column === at ? '' : cell)),
    line,
  });
  // In "id, name, requires" the numbers are ids, and without that column there would be no links.
  if (header && !edgeHeader(withoutTrailingBlanks(blanked(header).cells))) return { header, rows };
  const kept = rows.filter(({ cells }) => !saysNoLink(cells[at]));
  notes.count('Rows marked 0 or false, skipped as no link', rows.length - kept.length);
  return { header: header && blanked(header), rows: kept.map(blanked) };
}

/** Where a row has both an id and a name for its concept. Numbers that nothing refers to only count the rows. */
function idAndName(
  header: TableRow,
  subject: number,
  listed: number[],
  rows: TableRow[],
): { id: number; name: number } | undefined {
  const names = header.cells.map(plainName);
  const isOther = (at: number): boolean => at !== subject && !listed.includes(at);
  const isNumbered = sampleOf(rows, subject).every((cell) => /^\d+$/.test(cell));
  if (isNumbered || /(?:id|code)$/.test(names[subject] ?? '')) {
    const name = names.findIndex(
      (each, at) => isOther(at) && !each.endsWith('id') && (SUBJECT.test(each) || each === 'title'),
    );
    if (name >= 0) return { id: subject, name };
  }
  const id = names.findIndex(
    (each, at) =>
      isOther(at) &&
      (header.cells[at] === '#' || /^(?:id|code|no|nr|num|number|ref|reference|key)$/.test(each)),
  );
  if (id < 0) return undefined;
  const [ids, subjects] = [id, subject].map((at) => new Set(rows.map(({ cells }) => cells[at])));
  const isReferredTo = rows.some(({ cells }) =>
    listed.some((at) =>
      cells[at]
        ?.split(/\s*[,;|\n]\s*|\s+(?:and|&)\s+/)
        .some((part) => part && ids?.has(part) && !subjects?.has(part)),
    ),
  );
  return isReferredTo ? { id, name: subject } : undefined;
}

function noteOtherColumns(
  header: TableRow,
  used: ReadonlySet<number | undefined>,
  rows: TableRow[],
  notes: ImportNotes,
): void {
  for (const [at, name] of header.cells.entries()) {
    if (!name || used.has(at)) continue;
    const what = isBinaryColumn(sampleOf(rows, at))
      ? 'If 0 or "no" means that a row is no link, call its column "label". Columns ignored'
      : 'Columns ignored';
    notes.countNamed(what, name);
  }
}

export function readEdgeList(text: string, layout: TableLayout, hints: ReadingHints): ConceptFile {
  const [file, badRows] = [new ConceptFileBuilder(), new BadRows()];
  const { notes } = file;
  const all = readRows(text, layout, notes);
  const [first] = all;
  if (!first) return file.build('edge-list', true);

  const hasHeader = edgeHeader(withoutTrailingBlanks(first.cells)) !== undefined;
  const { header, rows } = withoutNonLinks(
    hasHeader ? first : undefined,
    withoutTotal(hasHeader ? rowsUnder(first, all.slice(1), notes) : all, notes),
    notes,
  );
  const columns = (header && edgeHeader(withoutTrailingBlanks(header.cells))) ?? guessColumns(rows);
  const [from, to] = directedEnds(columns, first, hints, notes);
  const [subject, listed] = columns.listsDependents
    ? [from, [to]]
    : [to, [from, ...(columns.morePrerequisites ?? [])]];
  const naming = header && idAndName(header, subject, listed, rows);
  const used = new Set([subject, ...listed, columns.type, columns.strength, naming?.id, naming?.name]);
  if (header) noteOtherColumns(header, used, rows, notes);
  else noteUnknownHeader(first, rows, notes);

  const subjectOf = ({ cells }: TableRow): Subject => ({
    id: cells[naming?.id ?? subject] ?? '',
    name: cells[naming?.name ?? -1] || undefined,
  });
  const subjects = rows.map(subjectOf).filter(({ id }) => id);
  const rules = {
    hasHeader,
    mayListSeveral: hasHeader && /(?:sites|qs|ies|ments|ids)$/i.test(first.cells[from] ?? ''),
    hasNumbers: naming !== undefined && subjects.every(({ id }) => /^\d+$/.test(id)),
  };
  const concepts = new ListedConcepts(
    subjects,
    rows.flatMap(({ cells }) => listed.map((at) => cells[at] ?? '')),
    rules,
    notes,
  );

  function readRow(row: TableRow): void {
    const [{ cells }, line, { id, name }] = [row, (): number => row.line, subjectOf(row)];
    if (!header) assertNoStrayCell(row, used);
    // With no header, a row that lacks an end is more likely broken than meant.
    if (!header) checkAt(line, edge, { prerequisite: cells[from], concept: cells[to] });
    const otherIds = onLine(line, () => listed.flatMap((at) => concepts.idsIn(cells[at] ?? '')));
    if (name !== undefined || otherIds.length === 0) {
      const { concept, name: shown = concept } = checkAt(line, named, { concept: id, name });
      file.mentionConcept({ id: concept, name: shown }, line);
    }
    if (otherIds.length === 0) notes.count('Rows with a concept and no link');
    for (const otherId of otherIds) {
      const [prerequisite, concept] = columns.listsDependents ? [id, otherId] : [otherId, id];
      const link = checkAt(line, edge, {
        prerequisite,
        concept,
        type: cells[columns.type ?? -1],
        strength: cells[columns.strength ?? -1],
      });
      file.addLink(
        { fromId: link.prerequisite, toId: link.concept, type: link.type, inferenceStrength: link.strength },
        line,
      );
    }
  }

  for (const row of rows) badRows.attempt(() => readRow(row));
  badRows.assertNone();
  return file.build('edge-list', true);
}

/** Without a header, a type and a strength may follow the concepts in either order. */
function guessColumns(rows: TableRow[]): EdgeColumns {
  const third = rows.find(({ cells }) => cells[2])?.cells[2];
  const fourth = rows.find(({ cells }) => cells[3])?.cells[3];
  const isTypeFirst = third === undefined ? !isLinkType(fourth ?? '') : isLinkType(third);
  return { ends: [0, 1], isDirected: false, type: isTypeFirst ? 2 : 3, strength: isTypeFirst ? 3 : 2 };
}

function directedEnds(
  { ends: [one, other], isDirected }: EdgeColumns,
  first: TableRow,
  { prerequisiteColumn }: ReadingHints,
  notes: ImportNotes,
): [number, number] {
  if (isDirected) {
    if (prerequisiteColumn === (one < other ? 'SECOND' : 'FIRST')) {
      notes.countNamed(
        'Prerequisite column taken from the header, against the option',
        first.cells[one] ?? '',
      );
    }
    return [one, other];
  }
  if (prerequisiteColumn) return prerequisiteColumn === 'FIRST' ? [one, other] : [other, one];
  // Advice on links would make public concepts of the pupils.
  if (first.cells.slice(2).some(isSureMark))
    throw badLine(
      first.line,
      'This table needs a header: "Pupil, Topic, Result" if these are marks, or "prerequisite, concept, strength" if they are links.',
    );
  const shown = [one, other].map((at) => `"${caption(first.cells[at] ?? '')}"`).join(', ');
  throw badLine(
    first.line,
    `No header says which column is the prerequisite. The first row is ${shown}. ` +
      'Give --prerequisite-column first|second, or the argument prerequisiteColumn.',
  );
}

function assertNoStrayCell({ cells, line }: TableRow, used: Set<number | undefined>): void {
  if (cells.every((cell, at) => !cell || used.has(at))) return;
  throw badLine(line, 'This row has more than two concepts, a type and a strength.');
}

/** A header in words that we do not know looks like a link whose ends occur nowhere else. */
function noteUnknownHeader(first: TableRow, rows: TableRow[], notes: ImportNotes): void {
  const ends = first.cells.slice(0, 2);
  const recurs = rows.some((row) => row !== first && row.cells.some((cell) => ends.includes(cell)));
  if (rows.length > 2 && !recurs)
    notes.countNamed('First row read as a link, not as a header', ends.join(', '));
}
