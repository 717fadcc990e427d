// What the stored snapshots of expertise should be, by the rules of docs/trust.md.

import { SignalGraph } from '../../src/trust/core/signal-graph.js';
import { Replay } from '../../src/trust/core/replay.js';

/** The concepts must have no links. Only people whose ids begin with the prefix are read: files bring their own snapshots. */
export async function readExpertise(service, prefix, space = 'default') {
  const [state] = await service.cypher(
    `RETURN
      COLLECT { MATCH (p:Person {space: $space}) WHERE p.sharesExpertise RETURN p.id } AS sharers,
      COLLECT { MATCH (a:Statement {space: $space})-[link:SUPPORTS|OPPOSES]->(b) RETURN {from: a.id, to: b.id, stance: type(link)} } AS links,
      COLLECT { MATCH (s:Statement {space: $space}) RETURN {id: s.id, isBelief: s:Belief, conceptIds: [(s)-[:ABOUT]->(c) | c.id]} ORDER BY s.id } AS statements,
      COLLECT {
        MATCH (p:Person {space: $space})-[:HAS_EVENT]->(v)-[:OF]->(c) WHERE v.retractedAt IS NULL
        RETURN v {.id, .modality, .result, personId: p.id, conceptId: c.id, at: toFloat(v.timestamp.epochMillis), sequence: toFloat(v.sequence)}
        ORDER BY v.id
      } AS events,
      COLLECT {
        MATCH (p:Person {space: $space})-[made:VOTED|WROTE]->(a:Argument) WHERE p.id STARTS WITH $prefix
        RETURN {
          kind: type(made), personId: p.id, argumentId: a.id,
          at: toFloat(CASE WHEN made:VOTED THEN made.castAt ELSE a.createdAt END.epochMillis),
          value: toFloat(coalesce(CASE WHEN made:VOTED THEN made.expertise ELSE a.authorExpertise END, 0))
        }
      } AS snapshots`,
    { prefix, space },
  );
  return state;
}

const keyOf = ({ kind, personId, argumentId }) => `${personId} ${kind} ${argumentId}`;

/** The person's expertise on the concepts at the snapshot's time, from their events alone. */
export function expertiseOn(conceptIds, { personId, at }, { sharers, events }) {
  if (!sharers.includes(personId) || conceptIds.length === 0) return 0;
  const own = events.filter((event) => event.personId === personId);
  const unlinked = new SignalGraph({ links: [], dependentCounts: new Map() });
  const replay = new Replay(own, unlinked, 'PROPORTIONAL').playUntil(at);
  return (
    conceptIds.reduce((sum, id) => sum + replay.stateOf(id, at).decayedConfidence, 0) / conceptIds.length
  );
}

/** The statement and all above it, not going on from those at which `stopsAt` holds. */
function above(id, { links, statements }, stopsAt = () => false) {
  const found = new Set([statements.find((each) => each.id === id)]);
  for (const statement of found)
    for (const { from, to } of links)
      if (from === statement.id && !stopsAt(statement)) found.add(statements.find((each) => each.id === to));
  return [...found];
}

/** The first belief on each way up from the statement. */
export function beliefsAbove(id, state) {
  const isBelief = (statement) => statement.isBelief;
  return above(id, state, isBelief).filter(isBelief);
}

export const conceptsThatCount = (id, state) => [
  ...new Set(beliefsAbove(id, state).flatMap(({ conceptIds }) => conceptIds)),
];

/** The items that are in one list and not in the other. */
function difference(before, after) {
  const without = (items, others) =>
    items.filter(
      (item) =>
        !others.some(
          (other) =>
            JSON.stringify(Object.entries(other).sort()) === JSON.stringify(Object.entries(item).sort()),
        ),
    );
  return [...without(before, after), ...without(after, before)];
}

/**
 * Each snapshot after one edit by the actor, with the value that it had, the one that it should have, and the
 * `cause` for taking it anew, if there is one. `votedOn` is the argument, if the edit was a vote.
 */
export function snapshotsAfter({ actorId, votedOn }, before, after) {
  const events = difference(before.events, after.events);
  const movedIds = difference(before.links, after.links).map(({ from }) => from);
  const causeFor = ({ kind, personId, argumentId, at }, was) => {
    const isOwn = personId === actorId;
    if (was === undefined || (isOwn && kind === 'VOTED' && argumentId === votedOn)) return kind;
    if (before.sharers.includes(personId) !== after.sharers.includes(personId))
      return after.sharers.includes(personId) ? 'optIn' : 'optOut';
    const event = events.find((each) => each.personId === personId && each.at <= at);
    if (event) return after.events.includes(event) ? 'backdating' : 'retraction';
    if (isOwn && above(argumentId, after).some(({ id }) => movedIds.includes(id))) return 'move';
    return undefined;
  };
  return after.snapshots.map((snapshot) => {
    const was = before.snapshots.find((old) => keyOf(old) === keyOf(snapshot))?.value;
    const cause = causeFor(snapshot, was);
    const fresh = expertiseOn(conceptsThatCount(snapshot.argumentId, after), snapshot, after);
    return { ...snapshot, was, fresh, cause, expected: cause ? fresh : was };
  });
}
