import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { PublicError } from '../../common/errors.js';
import { readOrCreateSecret } from '../../common/secret-file.js';
import { RAW_KEY, SigningKey } from '../core/keys.js';
import type { JudgeSettings } from './judges/provider.js';

export interface SignerSettings {
  receiptKey?: string;
  dataDirectory: string;
  judge?: JudgeSettings;
}

/** What issuing a receipt needs beside the graph. */
export class ReceiptSigner {
  readonly judge?: JudgeSettings;
  private key?: SigningKey;

  constructor(private readonly settings: SignerSettings) {
    this.judge = settings.judge;
  }

  /** With no key in the settings, one is made on first use and kept in the data directory. */
  async signingKey(): Promise<SigningKey> {
    if (this.key) return this.key;
    const file = join(this.settings.dataDirectory, 'receipt-key');
    const seed =
      this.settings.receiptKey ?? (await readOrCreateSecret(file, () => randomBytes(32).toString('hex')));
    if (!RAW_KEY.test(seed))
      throw new PublicError(
        'UNAVAILABLE',
        'The file receipt-key in the data directory is damaged. Restore it, or delete it to have a new key made.',
      );
    return (this.key ??= new SigningKey(seed));
  }
}
