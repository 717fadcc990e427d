// What the cell of a prerequisite says: none, one or several, each by its id or by its name.

import { groupBy } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import type { ImportNotes } from '../import-notes.js';
import { looseName } from './names.js';

const PLACEHOLDER =
  /^[([]?(?:|[-–—]+|\?+|tb[cd]|nan|no|none|#?n\/?a|n\.a\.|nil|null|nothing|not applicable|no(?:ne)? (?:pre-?req\w*|needed|required)|0)\.?[)\]]?$/i;
/** With its brackets, `split` keeps each separator between the parts. */
const SEPARATOR = /(\s*[,;|\n]\s*(?:and\s+|&\s+)?|\s+(?:and|&|\+)\s+)/i;
const ALTERNATIVES = /\s(?:and\/)?or\s/i;
const MOST_PARTS = 50;

/** A row's own concept. */
export interface Subject {
  id: string;
  name?: string;
}

interface CellRules {
  hasHeader: boolean;
  /** Its header is in the plural, so a comma in it is more likely a list than part of a name. */
  mayListSeveral: boolean;
  /** The rows are numbered, so a number that is no row's is a mistake. */
  hasNumbers: boolean;
}

function refusal(cell: string, problem: string): PublicError {
  return new PublicError('BAD_USER_INPUT', `"${caption(cell)}" ${problem}`);
}

export class ListedConcepts {
  private readonly ids: Set<string>;
  private readonly byName: Map<string | undefined, Subject[]>;
  /** What stands alone in a cell of the list, and so is named even if it has no row. */
  private readonly named: Set<string>;
  private readonly byLooseName: Map<string, string[]>;

  constructor(
    subjects: readonly Subject[],
    cells: readonly string[],
    private readonly rules: CellRules,
    private readonly notes: ImportNotes,
  ) {
    this.ids = new Set(subjects.map(({ id }) => id));
    this.byName = groupBy(subjects, ({ name }) => name);
    this.named = new Set(cells.filter((cell) => !PLACEHOLDER.test(cell) && !SEPARATOR.test(cell)));
    this.byLooseName = groupBy(
      new Set([...subjects.map(({ id, name = id }) => name), ...this.named]),
      looseName,
    );
  }

  /** The ids of the concepts in a cell. */
  idsIn(cell: string): string[] {
    const isTopic = this.isTopic(cell);
    // Without a header, "0" is as good an id as any.
    if (!isTopic && PLACEHOLDER.test(cell) && (this.rules.hasHeader || cell !== '0')) return [];
    if (!isTopic) this.assertNoAlternatives(cell);
    if (!SEPARATOR.test(cell)) return [this.idOf(cell)];
    const parts = isTopic ? undefined : this.split(cell);
    if (parts) {
      this.notes.count('Cells that list several concepts, split');
      return parts.map((part) => this.idOf(part));
    }
    if (!isTopic && (this.rules.hasNumbers || (this.rules.mayListSeveral && /[,;|\n]/.test(cell))))
      throw refusal(
        cell,
        'lists several prerequisites, but the file does not name each of them elsewhere. Give each its own row.',
      );
    this.notes.countNamed('Cells that may list several concepts, kept as one', cell);
    return [this.idOf(cell)];
  }

  private isTopic(text: string): boolean {
    return this.ids.has(text) || this.byName.has(text);
  }

  /** As the file spells it elsewhere. */
  private spellingOf(part: string): string | undefined {
    if (this.isTopic(part) || this.named.has(part)) return part;
    const [only, ...others] = this.byLooseName.get(looseName(part)) ?? [];
    return others.length === 0 ? only : undefined;
  }

  private idOf(text: string): string {
    if (this.ids.has(text)) return text;
    const [id, ...others] = new Set(this.byName.get(text)?.map((subject) => subject.id));
    if (others.length > 0) throw refusal(text, 'is the name of several concepts. Give its id.');
    if (id === undefined && this.rules.hasNumbers && /^\d[\d\s.–-]*$/.test(text))
      throw refusal(text, 'is the id of no row.');
    return id ?? text;
  }

  /** The fewest parts that are each named elsewhere. A part may have a separator of its own, as "supply and demand" has. */
  private split(cell: string): string[] | undefined {
    const pieces = cell.replace(/[,;.\s]+$/, '').split(SEPARATOR);
    if (pieces.length > 2 * MOST_PARTS) return undefined;
    // For each part that has been reached, how the cell begins up to there.
    const beginnings = new Map<number, string[]>([[0, []]]);
    for (const [start, before] of beginnings)
      for (let end = start + 1; end <= pieces.length; end += 2) {
        const part = this.spellingOf(pieces.slice(start, end).join(''));
        if (part !== undefined && !beginnings.has(end + 1)) beginnings.set(end + 1, [...before, part]);
      }
    return beginnings.get(pieces.length + 1);
  }

  private assertNoAlternatives(cell: string): void {
    if (!ALTERNATIVES.test(cell) || this.split(cell)?.every((part) => this.isTopic(part))) return;
    // A list with no header is mostly of titles, such as "Fight or flight".
    if (!this.rules.hasHeader && !cell.split(ALTERNATIVES).some((part) => this.spellingOf(part))) return;
    throw refusal(
      cell,
      'offers alternatives, but every prerequisite counts as needed. Keep one of them or, if this is the name of one topic, give it a row of its own.',
    );
  }
}
