import { authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { isRepeat } from '../../common/digest.js';
import { PublicError } from '../../common/errors.js';
import { validate } from '../../common/validation.js';
import type { QueryRunner } from '../../db/database.js';
import { DEFAULT_SPACE } from '../../db/space.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveActors } from '../../people/store/people.js';
import { MOST_EARLIER_MESSAGES, RUBRIC_VERSION } from '../core/rubric.js';
import { type GivenScores, receiptInput, type CheckedReceiptInput, wireScoresOf } from '../core/scores.js';
import { findingsOf, hashOf, seal, WIRE_VERSION } from '../core/wire.js';
import { keepJudgement, storedJudgement } from '../store/judgements.js';
import { appendReceipt, headsOf, pseudonymOf, receiptById } from '../store/receipts.js';
import { judge } from './judges/judge.js';
import type { ReceiptSigner } from './signer.js';

type Exchange = Omit<CheckedReceiptInput, 'sessionId'>;

interface Evaluation {
  evaluator: object;
  scoresIn: (tx: WriteTransaction) => Promise<GivenScores>;
}

const NO_JUDGE =
  'input.scores is missing, and no judge is configured. Give scores, or set REASONGRAPH_JUDGE to anthropic or openai, with REASONGRAPH_JUDGE_MODEL and REASONGRAPH_JUDGE_KEY or REASONGRAPH_JUDGE_URL.';

/** The model is asked before the write begins, so that nobody waits for it. */
async function evaluate(runner: QueryRunner, signer: ReceiptSigner, input: Exchange): Promise<Evaluation> {
  const { scores: given, earlier = [], prompt, response } = input;
  if (given) return { evaluator: { kind: 'caller' }, scoresIn: () => Promise.resolve(given) };
  if (!signer.judge) throw new PublicError('UNAVAILABLE', NO_JUDGE);
  const { provider, model } = signer.judge;
  const evaluator = { kind: 'judge', provider, model, rubricVersion: RUBRIC_VERSION };
  const exchange = { earlier: earlier.slice(-MOST_EARLIER_MESSAGES), prompt, response };
  const id = hashOf([evaluator, exchange]);
  const scores = (await storedJudgement(runner, id)) ?? (await judge(signer.judge, exchange));
  return { evaluator, scoresIn: (tx) => keepJudgement(tx, id, scores) };
}

/** The hash of the receipt that this input has got before. */
async function issuedBefore(
  runner: QueryRunner,
  id: string | undefined,
  inputDigest: string,
): Promise<string | undefined> {
  if (id === undefined) return undefined;
  const stored = await receiptById(runner, id);
  return isRepeat(id, stored, inputDigest) ? stored?.hash : undefined;
}

/** Stores a receipt that is ready to be signed, and returns its hash. */
type Issue = (tx: WriteTransaction, sessionId: string) => Promise<string>;

/** Does all that is slow, and so must come before the write. The write lock gives each session one chain, however many instances issue. */
export async function prepareReceipt(
  runner: QueryRunner,
  signer: ReceiptSigner,
  viewer: Viewer,
  input: Exchange,
): Promise<Issue> {
  const { id, agentId = null } = input;
  const key = await signer.signingKey();
  const { evaluator, scoresIn } = await evaluate(runner, signer, input);
  const [promptHash, responseHash, inputDigest] = [
    hashOf(input.prompt),
    hashOf(input.response),
    hashOf(input),
  ];

  return async (tx, sessionId) => {
    await saveActors(tx, viewer);
    const scores = wireScoresOf(await scoresIn(tx));
    const head = (await headsOf(tx, [sessionId])).get(sessionId);
    const number = (head?.number ?? 0) + 1;
    const requestedBy = await pseudonymOf(tx, viewer.id);
    const body = {
      version: WIRE_VERSION,
      // Another instance's clock may be ahead, and a chain must not run backwards.
      timestamp: (head && head.timestamp > tx.now ? head.timestamp : tx.now).toISOString(),
      ...{ sessionId, agentId, promptHash, responseHash, scores },
      prevReceiptHash: head?.hash ?? null,
      metadata: {
        ...findingsOf(scores),
        evaluator,
        requestedBy,
        keyId: key.publicPart.id,
        sequence: number,
        // Every space has the same key, so this keeps a receipt of one from passing for another's.
        ...(tx.space.id !== DEFAULT_SPACE.id && { space: tx.space.id }),
      },
    };
    const receipt = seal(body, key);
    await appendReceipt(tx, { receipt, number, key: key.publicPart, id, inputDigest });
    return receipt.receiptHash;
  };
}

/** Returns the receipt's hash. */
export async function issueReceipt(
  context: RequestContext,
  signer: ReceiptSigner,
  unchecked: unknown,
): Promise<string> {
  const viewer = authorize(context.viewer, 'issueReceipt');
  const input = validate(receiptInput, unchecked, 'input');
  const inputDigest = hashOf(input);
  const known = await issuedBefore(context.view, input.id, inputDigest);
  if (known) return known;
  const issue = await prepareReceipt(context.view, signer, viewer, input);
  return context.write(
    async (tx) => (await issuedBefore(tx, input.id, inputDigest)) ?? issue(tx, input.sessionId),
  );
}
