// All that the package exports. A program may rely on each name here, so add sparingly.

export { PublicError as ReasongraphError, type ErrorCode } from '../common/errors.js';

export { type DebateFile, explainBelief, readDebate, scoreDebate, writeDebate } from './debates.js';
export type { ArgumentFigures, BeliefFigures, Figures } from '../debate/scoring/figures.js';
export { interpret, type Interpretation } from '../debate/scoring/interpretation.js';
export type { Debate, LinkRecord, Stance, StatementRecord } from '../debate/model/records.js';
export type { StrengthModel } from '../debate/scoring/strength.js';
export type { Explanation } from '../explain/core/debate-explanations.js';
export type { ExportFormat } from '../formats/writers.js';

export { type Concepts, type Events, readConcepts, readEvents, replayTrust, type Trust } from './trust.js';
export type { ConceptLinkRecord, ConceptRecord } from '../concepts/core/records.js';
export type { VerificationRecord } from '../trust/core/events.js';
export type { TrustModel } from '../trust/core/models.js';

export { type Embed, scoreThreeMind } from './three-mind.js';
export type { MindLine, TextAnalysis as ThreeMind } from '../text-analysis/core/analysis.js';

export { verifyReceipts } from './receipts.js';
