// All that the package exports. A program may rely on each name here, so add sparingly.

export { PublicError as ReasongraphError, type ErrorCode } from '../common/errors.js';

export { type DebateFile, explainBelief, readDebate, scoreDebate, writeDebate } from './debates.js';
export type { ArgumentFigures, BeliefFigures, Figures } from '../beliefs/core/figures.js';
export { interpret, type Interpretation } from '../beliefs/core/interpretation.js';
export type { Debate, LinkRecord, Stance, StatementRecord } from '../beliefs/core/records.js';
export type { StrengthModel } from '../beliefs/core/strength-models.js';
export type { Explanation } from '../explain/core/debate-explanations.js';
export type { ExportFormat } from '../transfer/core/formats/writers.js';

export { type Concepts, type Events, readConcepts, readEvents, replayTrust, type Trust } from './trust.js';
export type { ConceptLinkRecord, ConceptRecord } from '../concepts/core/records.js';
export type { VerificationRecord } from '../trust/core/events.js';
export type { TrustModel } from '../trust/core/models.js';

export { type Embed, scoreThreeMind } from './three-mind.js';
export type { MindLine, Reading as ThreeMind } from '../mind/core/reading.js';

export { verifyReceipts } from './receipts.js';
