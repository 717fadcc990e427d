// Sheets whose every cell can be read, and that still would not mean what their teacher does.

import { groupBy } from '../../common/collections.js';
import { badLine } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import type { BadRows } from '../bad-rows.js';
import { type ImportNotes, MANY_NAMES } from '../import-notes.js';
import type { ReadingHints } from './learning-file.js';
import type { TopicColumn } from './markbook-columns.js';
import type { MarkbookRows } from './markbook-rows.js';
import { looseName } from './names.js';
import { sampleOf, type TableRow } from './table.js';
import { plainName } from './values.js';

type Pupils = MarkbookRows['pupils'];

export const IF_LONG_FORM = 'If each row is one result, call the column of topics "Topic".';

const PUPIL_ID = /^(?:pupil|student|learner|sisuser)(?:id|number|no)$|^(?:upn|idnumber)$/;
const OF_MAXIMA = /^(?:outof|max(?:imum)?(?:marks?|score|points)?|(?:points)?possible)$/;
const YES_OR_NO = /^(?:y|n|yes|no|true|false)$/i;

/** Leaves out a percentage that stands beside its mark, and points out what may be no mark at all. */
export function checkedTopics(
  topics: TopicColumn[],
  header: TableRow,
  pupils: Pupils,
  hints: ReadingHints,
  notes: ImportNotes,
): TopicColumn[] {
  const isPercentage = ({ at }: TopicColumn): boolean => /%\)?$/.test(header.cells[at] ?? '');
  const byName = groupBy(topics, ({ name }) => looseName(name));
  const hasNumbers = topics.some(({ at }) => sampleOf(pupils, at).some((cell) => /\d/.test(cell)));
  const kept = topics.filter((topic) => {
    const cells = sampleOf(pupils, topic.at);
    if (OF_MAXIMA.test(plainName(topic.name)))
      throw badLine(
        header.line,
        `The column "${caption(topic.name)}" holds maxima. Put each in its topic's header, as in "Fractions /10". ${IF_LONG_FORM}`,
      );
    if (hasNumbers && cells.length > 0 && cells.every((cell) => YES_OR_NO.test(cell)))
      notes.countNamed(
        'Columns of yes and no, read as pass and fail. Remove any that is no topic',
        topic.name,
        MANY_NAMES,
      );
    if (isPercentage(topic) && !byName.get(looseName(topic.name))?.every(isPercentage)) {
      notes.countNamed('Percentages beside their marks, skipped', topic.name);
      return false;
    }
    const numbers = cells.filter((cell) => /\d/.test(cell));
    if (
      (topic.outOf ?? hints.outOf) === 100 &&
      numbers.every((cell) => /^(?:0?[.,]\d+|[01](?:[.,]0+)?)$/.test(cell)) &&
      numbers.some((cell) => /[.,]/.test(cell))
    )
      throw badLine(
        header.line,
        `"${caption(topic.name)}" is read as percentages, but no mark is above 1. Write 92 for 0.92, or end the header in "/1".`,
      );
    return true;
  });
  for (const [first, second] of groupBy(kept, ({ name }) => looseName(name)).values())
    if (first && second && first.date === second.date)
      notes.countNamed('Topics in several columns, each read as another attempt', first.name, MANY_NAMES);
  return kept;
}

/** The marks of a second table to the right would go to the pupils of the first. */
export function assertOneTable(header: TableRow, personColumns: readonly number[], pupils: Pupils): void {
  for (const at of personColumns) {
    const name = header.cells[at];
    const again = name ? header.cells.indexOf(name, at + 1) : -1;
    if (pupils.some(({ cells }) => cells[again] && cells[again] !== cells[at]))
      throw badLine(
        header.line,
        `Columns ${at + 1} and ${again + 1} name different pupils. Save each table as a file of its own.`,
      );
  }
}

/** A second row of one name is another attempt only if rows have dates, and no id says that it is another pupil. */
export function assertOnePupilEach(
  header: TableRow,
  pupils: Pupils,
  isDated: boolean,
  badRows: BadRows,
): void {
  const idAt = header.cells.findIndex((name) => PUPIL_ID.test(plainName(name)));
  const byName = new Map<string, TableRow>();
  for (const row of pupils) {
    const earlier = byName.get(row.name);
    byName.set(row.name, row);
    if (!row.name || !earlier) continue;
    const [id, earlierId] = [row.cells[idAt], earlier.cells[idAt]];
    if (isDated && !(id && earlierId && id !== earlierId)) continue;
    const advice = isDated
      ? ', with another id. Give two pupils different names.'
      : '. Give two pupils different names, or two attempts a column "Date".';
    badRows.attempt(() => {
      throw badLine(row.line, `"${caption(row.name)}" is on line ${earlier.line} too${advice}`);
    });
  }
}
