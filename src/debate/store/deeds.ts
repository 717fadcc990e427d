import { Notices } from '../../db/notices.js';

/** A vote that a person has cast or an argument that they have written. Their expertise may weigh in it. */
export interface Contribution {
  kind: 'VOTE' | 'ARGUMENT';
  personId: string;
  argumentId: string;
  at: Date;
}

/** The deeds that a transaction has stored without an expertise. */
export const newDeeds = new Notices<Contribution>();

/** Who has changed what a statement bears on, and with that the concepts that count at and beneath it. */
export const moves = new Notices<{ personId: string; statementId: string }>();
