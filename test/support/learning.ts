/** A domain pack whose edges are given as "from>to", each a prerequisite. */
export function pack(edges, extra = {}) {
  const ends = edges.map((edge) => edge.split('>'));
  return JSON.stringify({
    id: 'pack',
    concepts: [...new Set(ends.flat())].map((id) => ({ id, name: id.toUpperCase() })),
    edges: ends.filter(([, to]) => to).map(([from, to]) => ({ from, to, type: 'prerequisite' })),
    ...extra,
  });
}

export const RECORD =
  'mutation ($inputs: [VerificationInput!]!) { recordVerifications(inputs: $inputs) { id } }';

export const shown = (personId, conceptId, fields) => ({
  personId,
  conceptId,
  modality: 'EXTERNAL_OBSERVED',
  result: 'DEMONSTRATED',
  ...fields,
});
