import { badLine } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { object } from '../../common/validation.js';
import type { ImportNotes } from '../import-notes.js';
import { ConceptFileBuilder, linkStrength, linkType } from './concept-file.js';
import { type EdgeColumns, edgeHeader, isLinkType } from './edge-columns.js';
import type { ConceptFile, ReadingHints } from './learning-file.js';
import { type TableLayout, readRows, type TableRow, rowsUnder, withoutTrailingBlanks } from './table.js';
import { checkAt, typedId } from './values.js';

const edge = object({ prerequisite: typedId, concept: typedId, type: linkType, strength: linkStrength });

export function readEdgeList(text: string, layout: TableLayout, hints: ReadingHints): ConceptFile {
  const file = new ConceptFileBuilder();
  const all = readRows(text, layout, file.notes);
  const [first] = all;
  if (!first) return file.build('edge-list', true);

  const header = edgeHeader(withoutTrailingBlanks(first.cells));
  const rows = header ? rowsUnder(first, all.slice(1), file.notes) : all;
  const columns = header ?? guessColumns(rows);
  const [from, to] = directedEnds(columns, first, hints, file.notes);
  const used = new Set([from, to, columns.type, columns.strength]);
  if (header) {
    const others = first.cells.filter((name, at) => name && !used.has(at));
    for (const name of others) file.notes.countNamed('Columns ignored', name);
  } else noteUnknownHeader(first, rows, file.notes);
  const mayListSeveral = header && /(?:sites|qs|ies|ments|ids)$/i.test(first.cells[from] ?? '');

  for (const { cells, line } of rows) {
    if (!header) assertNoStrayCell({ cells, line }, used);
    if (mayListSeveral && /[,;|\n]/.test(cells[from] ?? '')) {
      throw badLine(
        line,
        `"${caption(cells[from] ?? '')}" lists several prerequisites. Give each its own row.`,
      );
    }
    if (header && cells[from] === '' && cells[to]) {
      file.notes.count('Rows without a prerequisite skipped');
      continue;
    }
    const { prerequisite, concept, type, strength } = checkAt(() => line, edge, {
      prerequisite: cells[from],
      concept: cells[to],
      type: cells[columns.type ?? -1],
      strength: cells[columns.strength ?? -1],
    });
    file.addLink({ fromId: prerequisite, toId: concept, type, inferenceStrength: strength }, () => line);
  }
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
