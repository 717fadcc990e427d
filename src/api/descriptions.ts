// Sentences that several features' schemas share.

import { LIMITS } from '../common/limits.js';

export const HOW_MANY = `How many, at most ${LIMITS.pageSize}.`;

export const OWN_ID =
  'An id of your choice. The same input again returns what exists, and a different one is a CONFLICT.';
