import type { Call } from '../../api/call.js';
import { byId, required } from '../../common/collections.js';
import type { Write } from '../../neo4j/write.js';
import { scoreDebate } from '../core/score-debate.js';
import { scoreGraph } from '../core/score-graph.js';
import { movedFigures, withAgeing } from '../store/figure-properties.js';
import { linksFrom } from '../store/links.js';
import { neighbourhoods } from '../store/neighbourhoods.js';
import { captionOf, type Properties } from '../store/nodes.js';
import { scoringGraphOf } from '../store/scoring-graph.js';
import { allIds, saveEvidenceFigures, wholeStatements } from '../store/scoring.js';
import { setProperties } from '../store/statements.js';
import { noteConsequences } from './consequences.js';

const TOLERANCE = 1e-9;

export interface Mismatch {
  subject: 'statement' | 'evidence';
  id: string;
  stored: Properties;
  /** The properties that are wrong, as they should be. */
  expected: Properties;
}

export interface Verification {
  statements: number;
  mismatches: Mismatch[];
}

/** Scores every statement from its record alone, trusting no stored figure, and compares. */
async function compare(write: Write): Promise<Verification> {
  const ids = await allIds(write);
  const statements = await wholeStatements(write, ids);
  const known = new Set(ids);
  const links = (await linksFrom(write, ids)).filter(({ toId }) => known.has(toId));
  const scored = scoreDebate({ statements: statements.map(({ record }) => record), links }, write.now);

  const mismatches: Mismatch[] = [];
  for (const { record, node, evidence } of statements) {
    const computed = required(scored, record.id);
    const expected = { ...movedFigures(node, withAgeing(computed.figures, write.now), TOLERANCE) };
    // What a statement that was made or reworded by hand lacks.
    if (!record.createdAt) expected.createdAt = write.now;
    if (record.text && node.name !== captionOf(record)) expected.name = captionOf(record);
    if (Object.keys(expected).length > 0) {
      mismatches.push({ subject: 'statement', id: record.id, stored: { ...node }, expected });
    }
    const storedEvidence = byId(evidence);
    for (const figures of computed.evidence) {
      const stored = storedEvidence.get(figures.id);
      const moved = stored && movedFigures(stored, figures, TOLERANCE);
      if (moved)
        mismatches.push({ subject: 'evidence', id: figures.id, stored: { ...stored }, expected: moved });
    }
  }
  return { statements: statements.length, mismatches };
}

export function verifyScores(call: Call): Promise<Verification> {
  return call.inspect(compare);
}

/** A repair moves scores like any other write, so it has its place in their history. */
async function consequencesOfRepair(
  write: Write,
  mismatches: Mismatch[],
): Promise<(Properties & { id: string })[]> {
  const before = byId(mismatches.filter(({ subject }) => subject === 'statement'));
  const repaired = await neighbourhoods(write, [...before.keys()]);
  const vertices = scoreGraph(await scoringGraphOf(write, repaired), write.now);
  return repaired.flatMap(({ node }) => {
    const marks = noteConsequences(write, {
      id: node.id,
      before: required(before, node.id).stored,
      after: node,
      vertex: required(vertices, node.id),
      at: write.now,
    });
    return marks ? { id: node.id, ...marks } : [];
  });
}

export function repairScores(call: Call): Promise<Verification> {
  return call.writeAlone(async (write) => {
    // An edit by hand that moves no score is no mismatch, and caches must forget that too.
    write.alterAll();
    const verification = await compare(write);
    const updatesOf = (subject: Mismatch['subject']): (Properties & { id: string })[] =>
      verification.mismatches
        .filter((each) => each.subject === subject)
        .map(({ id, expected }) => ({ id, ...expected }));
    await setProperties(write, updatesOf('statement'));
    await setProperties(write, await consequencesOfRepair(write, verification.mismatches));
    await saveEvidenceFigures(write, updatesOf('evidence'));
    return verification;
  });
}
