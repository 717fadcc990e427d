import { linkStrength, linkType } from './concept-file.js';
import { plainName } from './values.js';

/** Where each value stands in a row. */
export interface EdgeColumns {
  /** The prerequisite comes first if `isDirected`. Otherwise they are in the order of the file. */
  ends: [number, number];
  isDirected: boolean;
  type?: number;
  strength?: number;
}

const PREREQUISITE =
  /^(?:pre(?:requisite|req|q)s?(?:concept|topic|skill|course)?|requires|required|requirements?|dependson|dependency|dependencies|needs)(?:ids?|name)?$/;
const DEPENDENT =
  /^(?:dependent(?:concept|topic|skill|course)?|prereq(?:uisite)?(?:of|for)|required(?:by|for)|unlocks|leadsto)(?:id|name)?$/;
const SUBJECT = /^(?:(?:concept|topic|skill|course|lesson|unit|module)s?(?:id|name)?|id|name)$/;
const FROM = /^(?:from|source|src)(?:concept|topic|node)?(?:id)?$/;
const TO = /^(?:to|target|dst|destination)(?:concept|topic|node)?(?:id)?$/;
const EITHER = /^(?:(?:concept|topic|node|column|col)[12ab]?|id[12]|parent|child|first|second)$/;
const TYPE = /^(?:(?:edge|link|relation|relationship)?type|relation|relationship)$/;
const STRENGTH = /^(?:(?:inference)?strength|weight)$/;
const REMARK = /^(?:|id|label|notes?|comments?|reason|description)$/;

/** The columns that a row names, if it is the header of an edge list. */
export function edgeHeader(cells: string[]): EdgeColumns | undefined {
  const names = cells.map(plainName);
  const find = (pattern: RegExp): number | undefined => {
    const found = names.flatMap((name, at) => (pattern.test(name) ? [at] : []));
    // Of "Concept" and "Concept ID" the id counts. A bare "id" may number the rows, so it comes last.
    return (
      found.find((at) => /.id$/.test(names[at] ?? '')) ?? found.find((at) => names[at] !== 'id') ?? found[0]
    );
  };
  const details = { type: find(TYPE), strength: find(STRENGTH) };
  const between = (first?: number, second?: number, isDirected = true): EdgeColumns | undefined =>
    first === undefined || second === undefined
      ? undefined
      : { ends: [first, second], isDirected, ...details };

  const [prerequisite, dependent, subject] = [find(PREREQUISITE), find(DEPENDENT), find(SUBJECT)];
  const named = between(prerequisite, dependent ?? subject ?? find(TO)) ?? between(subject, dependent);
  if (named) return named;

  // Letters, payments and the links of a debate also go from and to.
  const known = [FROM, TO, EITHER, TYPE, STRENGTH, REMARK];
  const others = names.filter((name) => !known.some((pattern) => pattern.test(name)));
  if (others.length > 1 || others.includes('stance')) return undefined;
  const [first, second] = names.flatMap((name, at) => (EITHER.test(name) ? [at] : []));
  return between(find(FROM), find(TO)) ?? between(first, second, false);
}

/** Whether a row such as "id,name" is a header, though not one of links. */
export function isOtherHeader(cells: string[]): boolean {
  const known = [PREREQUISITE, DEPENDENT, SUBJECT, FROM, TO, TYPE, STRENGTH, REMARK];
  return cells.every((cell) => cell !== '' && known.some((pattern) => pattern.test(plainName(cell))));
}

export function isLinkType(cell: string): boolean {
  return cell !== '' && linkType.safeParse(cell).success;
}

/** Whether a cell can follow the two concepts in a list without a header. */
export function isLinkDetail(cell: string): boolean {
  return isLinkType(cell) || linkStrength.safeParse(cell).success;
}
