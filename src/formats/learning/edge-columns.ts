import { linkStrength, linkType } from './concept-file.js';
import { plainName } from './values.js';

/** Where each value stands in a row. */
export interface EdgeColumns {
  /** The prerequisite comes first if `isDirected`. Otherwise they are in the order of the file. */
  ends: [number, number];
  isDirected: boolean;
  /** Whether each row is about its prerequisite, as in "topic, unlocks", and not about what needs it. */
  listsDependents?: boolean;
  /** Further columns like the first of `ends`, as in "Prerequisite 2". */
  morePrerequisites?: number[];
  type?: number;
  strength?: number;
}

const PREREQUISITE =
  /^(?:pre(?:requisite|req|q)s?(?:concept|topic|skill|course)?|requires|required|requirements?|dependson|dependency|dependencies|needs)(?:ids?|names?)?\d*$/;
const DEPENDENT =
  /^(?:dependent(?:concept|topic|skill|course)?|prereq(?:uisite)?(?:of|for)|required(?:by|for)|unlocks|leadsto)(?:id|name)?$/;
export const SUBJECT = /^(?:(?:concept|topic|skill|course|lesson|unit|module)s?(?:id|name|code)?|id|name)$/;
/** The subject, where nothing else is. */
const TITLE = /^title$/;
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
  const numbered = names.flatMap((name, at) =>
    at !== prerequisite && PREREQUISITE.test(name) && /\d$/.test(name) ? at : [],
  );
  const [needing, unlocking] = [
    between(prerequisite, dependent ?? subject ?? find(TO) ?? find(TITLE)),
    between(subject, dependent),
  ];
  if (needing) return { ...needing, morePrerequisites: numbered };
  if (unlocking) return { ...unlocking, listsDependents: true };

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
  return isLinkType(cell) || isLabel(cell) || linkStrength.safeParse(cell).success;
}

const YES = /^(?:1(?:[.,]0+)?(?:e\+00)?|true|yes|y)$/i;
const NO = /^(?:0(?:[.,]0+)?(?:e\+00)?|-1|false|no|n)$/i;
const LABEL =
  /^(?:.*label|(?:is|has)?(?:a)?(?:pre(?:requisite|req)|edge|link|related)(?:relation)?|relation|value|class|flag|gold|truth|groundtruth|annotation|y|valid|exists|weight|score)$/;

function isLabel(cell: string): boolean {
  return YES.test(cell) || NO.test(cell);
}

export function saysNoLink(cell = ''): boolean {
  return NO.test(cell);
}

/** Whether a column says of each pair if it is a link at all. A list for research has every pair, and most are marked 0. */
export function isLabelColumn(header: string | undefined, cells: readonly string[]): boolean {
  const isBinary = cells.length > 0 && cells.every(isLabel);
  // A column of nothing but 1 may be strengths.
  return (
    isBinary &&
    (header === undefined || LABEL.test(plainName(header))) &&
    !cells.every((cell) => /^1/.test(cell))
  );
}

export function isBinaryColumn(cells: readonly string[]): boolean {
  return cells.every(isLabel) && cells.some((cell) => NO.test(cell));
}
