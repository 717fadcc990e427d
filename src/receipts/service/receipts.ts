import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { byId } from '../../common/collections.js';
import { LIMITS } from '../../common/limits.js';
import { mapPage, type Page, type PageRequest, readPage } from '../../common/paging.js';
import { anything, id, label, list, oneOf, optional, validate } from '../../common/validation.js';
import { DEFAULT_SPACE } from '../../db/space.js';
import type { ReceiptKey } from '../core/keys.js';
import { RECEIPT_STATUSES, type ReceiptStatus } from '../core/principles.js';
import { problemsOf, sessionsIn } from '../core/verification.js';
import type { Receipt } from '../core/wire.js';
import {
  headsOf,
  receiptCount,
  receiptRows,
  receiptsByHash,
  receiptsOfArguments,
  storedKeys,
} from '../store/receipts.js';
import type { ReceiptSigner } from './signer.js';

export interface ReceiptsRequest extends PageRequest {
  sessionId?: string | null;
  agentId?: string | null;
  status?: ReceiptStatus | null;
}

export function findReceipt({ view }: RequestContext, hash: string): Promise<Receipt | undefined> {
  return view.load(receiptsByHash, validate(id, hash, 'hash'));
}

export function findReceiptOf({ view }: RequestContext, argumentId: string): Promise<Receipt | undefined> {
  return view.load(receiptsOfArguments, argumentId);
}

/** The oldest first, so that a session's list is its chain. */
export async function listReceipts(
  { viewer, view }: RequestContext,
  request: ReceiptsRequest,
): Promise<Page<Receipt>> {
  authorize(viewer, 'trustReceipts');
  const filter = {
    sessionId: validate(optional(id), request.sessionId, 'sessionId'),
    agentId: validate(optional(label), request.agentId, 'agentId'),
    status: validate(optional(oneOf(RECEIPT_STATUSES)), request.status, 'status'),
  };
  const page = await readPage(request, {
    order: filter.sessionId === undefined ? 'receipts' : 'chain',
    read: (window) => receiptRows(view, filter, window),
    count: () => receiptCount(view, filter),
  });
  return mapPage(page, ({ receipt }) => receipt);
}

export async function* readChain(context: RequestContext, sessionId: string): AsyncGenerator<Receipt> {
  let after: string | undefined;
  do {
    const { nodes, pageInfo } = await listReceipts(context, { sessionId, first: LIMITS.pageSize, after });
    yield* nodes;
    after = pageInfo.hasNextPage ? pageInfo.endCursor : undefined;
  } while (after);
}

/** This instance's key first, and then every other that has signed a receipt. */
export async function readKeys({ view }: RequestContext, signer: ReceiptSigner): Promise<ReceiptKey[]> {
  return [...byId([(await signer.signingKey()).publicPart, ...(await storedKeys(view))]).values()];
}

/** Another space may have a session of the same id, whose head says nothing about this receipt. */
function spaceOf(receipt: unknown): unknown {
  return (receipt as { metadata?: { space?: unknown } | null } | null)?.metadata?.space ?? DEFAULT_SPACE.id;
}

const STEPS_PER_SIGNATURE = 25_000;

export async function checkReceipts(
  context: RequestContext,
  signer: ReceiptSigner,
  unchecked: unknown,
  wholeChain: boolean,
): Promise<string[]> {
  const receipts = validate(list(anything), unchecked, 'receipts');
  const [keys, heads] = await Promise.all([
    readKeys(context, signer),
    headsOf(context.view, sessionsIn(receipts.filter((receipt) => spaceOf(receipt) === context.space.id))),
  ]);
  context.budget.spend(receipts.length * STEPS_PER_SIGNATURE);
  await context.budget.pause();
  return problemsOf(receipts, { keys, wholeChain, headOf: (sessionId) => heads.get(sessionId) });
}
