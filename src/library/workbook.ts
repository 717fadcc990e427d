// `readEvents` returns its result at once, and the reader of workbooks gives a promise. So that runs in a thread.

import { createSyncFn } from 'synckit';
import { PublicError } from '../common/errors.js';
import { packagePath } from '../common/package-path.js';
import type { Decoded } from '../formats/decode.js';

export function readWorkbookNow(bytes: Uint8Array): Decoded {
  try {
    return createSyncFn<(bytes: Uint8Array) => Decoded>(packagePath('dist/library/workbook-worker.js'))(
      bytes,
    );
  } catch (error) {
    // An error loses its class on the way between threads.
    const { name, code, message, details } = error as
      PublicError | (Error & Partial<Omit<PublicError, 'name'>>);
    throw name === 'PublicError' && code ? new PublicError(code, message, details) : error;
  }
}
