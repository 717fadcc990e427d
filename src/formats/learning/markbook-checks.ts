// Sheets whose every cell can be read, and that still would not mean what their teacher does.

import { groupBy } from '../../common/collections.js';
import { badLine } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import type { BadRows } from '../bad-rows.js';
import { type ImportNotes, MANY_NAMES } from '../import-notes.js';
import type { TopicColumn } from './markbook-columns.js';
import type { MarkbookRows } from './markbook-rows.js';
import { looseName } from './names.js';
import { sampleOf, type TableRow } from './table.js';
import { plainName } from './values.js';

type Pupils = MarkbookRows['pupils'];

const PUPIL_ID = /^(?:pupil|student|learner|sisuser)(?:id|number|no)$|^(?:upn|idnumber)$/;
const YES_OR_NO = /^(?:y|n|yes|no|true|false)$/i;

/** Leaves out a percentage that stands beside its mark, and points out what may be no mark at all. */
export function checkedTopics(
  topics: TopicColumn[],
  header: TableRow,
  pupils: Pupils,
  notes: ImportNotes,
): TopicColumn[] {
  const isPercentage = ({ at }: TopicColumn): boolean => /%\)?$/.test(header.cells[at] ?? '');
  const byName = groupBy(topics, ({ name }) => looseName(name));
  const hasNumbers = topics.some(({ at }) => sampleOf(pupils, at).some((cell) => /\d/.test(cell)));
  return topics.filter((topic) => {
    const cells = sampleOf(pupils, topic.at);
    if (hasNumbers && cells.length > 0 && cells.every((cell) => YES_OR_NO.test(cell)))
      notes.countNamed(
        'Columns of yes and no, read as pass and fail. Remove any that is no topic',
        topic.name,
        MANY_NAMES,
      );
    if (!isPercentage(topic)) return true;
    if (!byName.get(looseName(topic.name))?.every(isPercentage)) {
      notes.countNamed('Percentages beside their marks, skipped', topic.name);
      return false;
    }
    const numbers = cells.filter((cell) => /\d/.test(cell));
    if (
      numbers.every((cell) => /^(?:0?[.,]\d+|[01](?:[.,]0+)?)$/.test(cell)) &&
      numbers.some((cell) => /[.,]/.test(cell))
    )
      throw badLine(
        header.line,
        `"${caption(topic.name)}" is headed as percentages, but no mark is above 1. Write 92 for 0.92, or end the header in "/1".`,
      );
    return true;
  });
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
