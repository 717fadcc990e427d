import type { Path } from '../common/validation.js';
import type { ConceptRecord } from '../concepts/core/records.js';
import type { LinkRecord, PersonRecord } from '../debate/model/records.js';
import type { WholeQuestion } from '../decisions/core/findings.js';

export interface DraftStatement {
  /** What the draft's links call it. Unique in the draft, and stored only if the format keeps ids. */
  id: string;
  /** The identity that the file gives it, such as a title. Without one, a later import matches it by text. */
  key?: string;
  /** Where it stands in the file, for error messages. */
  line?: number;
  /** Fields of a `StatementRecord`, as found and not yet checked. Without a `kind`, the links decide. */
  fields: Record<string, unknown>;
}

/** What a format's reader finds in a file. It may hold self-links, repeated links and premises of beliefs. */
export interface Draft {
  statements: DraftStatement[];
  /** Its keys name the statements' `fields` that the reader has used itself, such as `toId`. They are not unknown. */
  structuralFields?: object;
  links: LinkRecord[];
  /** Their `optionIds` are those of the draft's beliefs. */
  questions?: WholeQuestion[];
  people?: PersonRecord[];
  concepts?: ConceptRecord[];
  /** One sentence, with a count, for each kind of thing that was skipped or reshaped. */
  notes: string[];
  /** For a format with paths, such as `statements[3].text`: finds the line of one, when there is an error to report. */
  lineOf?: (path: Path) => number | undefined;
}
