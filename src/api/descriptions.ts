// Sentences that several features' schemas share.

export const OWN_ID =
  'An id of your choice. The same input again returns what exists, and a different one is a CONFLICT.';
