// A question is no kind of statement. Its options are ordinary beliefs, whose scores do not depend on each other.

export interface QuestionRecord {
  id: string;
  text: string;
  authorId?: string;
  createdAt?: Date;
}

export interface DecisionRecord {
  id: string;
  /** Left out if none of the options was chosen. */
  chosenId?: string;
  /** Set once that belief is deleted. Another may have taken its id since. */
  chosenIsGone?: boolean;
  rationale: string;
  byId?: string;
  at: Date;
  margin: number;
}

/** What the comparison of a question's options takes from each. */
export interface Option {
  id: string;
  standing: number;
  held?: boolean;
  /** Whether anyone has voted on its direct reasons. */
  hasVotes: boolean;
}
