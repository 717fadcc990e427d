import { notFound } from '../../common/errors.js';
import { plural } from '../../common/text.js';
import type { Receipt } from '../../receipts/core/wire.js';
import { readChain } from '../../receipts/service/receipts.js';
import { storedKeys } from '../../receipts/store/receipts.js';
import { STANDARD_STREAM, withOutput } from '../files.js';
import { tell } from '../terminal.js';
import { asOperator } from '../with-graph.js';

const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** Writes a JSON list, and says what an auditor must be given by another way. */
export function run(
  sessionId: string,
  { output = STANDARD_STREAM, space }: { output?: string; space?: string },
): Promise<void> {
  return asOperator(async (context) => {
    const keyIds = new Set<unknown>();
    let last: Receipt | undefined;
    let count = 0;
    async function* pieces(): AsyncGenerator<string> {
      for await (last of readChain(context, sessionId)) {
        keyIds.add(last.metadata.keyId);
        yield `${count++ === 0 ? '[' : ','}\n${JSON.stringify(last)}`;
      }
      yield '\n]\n';
    }
    if ((await readChain(context, sessionId).next()).done) throw notFound('session', sessionId);
    await withOutput(output, (save) => save(pieces()));
    const keys = (await storedKeys(context.view)).filter(({ id }) => keyIds.has(id));
    const options = [
      ...keys.map(({ publicKey }) => `--public-key ${publicKey}`),
      `--head ${last?.receiptHash ?? ''}`,
    ];
    const file = output === STANDARD_STREAM ? 'FILE' : shellWord(output);
    tell(
      `Wrote ${plural(count, 'receipt')}. To verify them:\n  reasongraph receipts verify ${file} ${options.join(' ')}`,
    );
  }, space);
}
