export interface ConceptLink {
  fromId: string;
  toId: string;
  type: string;
}

/** Real curricula list a prerequisite's prerequisites too. Drawn, those arrows hide the rest. */
export function withoutImplied(links: readonly ConceptLink[]): ConceptLink[] {
  const kept = new Set(links.filter(({ type }) => type === 'PREREQUISITE_OF'));
  // One at a time, so that the links of a cycle do not excuse each other.
  for (const link of [...kept]) {
    kept.delete(link);
    const reached = new Set([link.fromId]);
    for (const id of reached) for (const { fromId, toId } of kept) if (fromId === id) reached.add(toId);
    if (!reached.has(link.toId)) kept.add(link);
  }
  return links.filter((link) => link.type !== 'PREREQUISITE_OF' || kept.has(link));
}
