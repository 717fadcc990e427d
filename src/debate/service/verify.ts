import type { RequestContext } from '../../api/request-context.js';
import { byId, required } from '../../common/collections.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { scoreDebate, scoreGraph } from '../scoring/score-debate.js';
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

export interface VerifyReport {
  statements: number;
  mismatches: Mismatch[];
}

/** Scores every statement from its record alone, trusting no stored figure, and compares. */
async function compare(tx: WriteTransaction): Promise<VerifyReport> {
  const ids = await allIds(tx);
  const statements = await wholeStatements(tx, ids);
  const known = new Set(ids);
  const links = (await linksFrom(tx, ids)).filter(({ toId }) => known.has(toId));
  const scored = scoreDebate({ statements: statements.map(({ record }) => record), links }, tx.now);

  const mismatches: Mismatch[] = [];
  for (const { record, node, evidence } of statements) {
    const computed = required(scored, record.id);
    const expected = { ...movedFigures(node, withAgeing(computed.figures, tx.now), TOLERANCE) };
    // What a statement that was made or reworded by hand lacks.
    if (!record.createdAt) expected.createdAt = tx.now;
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

export function verifyScores(context: RequestContext): Promise<VerifyReport> {
  return context.inspect(compare);
}

/** A repair moves scores like any other write, so it has its place in their history. */
async function consequencesOfRepair(
  tx: WriteTransaction,
  mismatches: Mismatch[],
): Promise<(Properties & { id: string })[]> {
  const before = byId(mismatches.filter(({ subject }) => subject === 'statement'));
  const repaired = await neighbourhoods(tx, [...before.keys()]);
  const vertices = scoreGraph(await scoringGraphOf(tx, repaired), tx.now);
  return repaired.flatMap(({ node }) => {
    const marks = noteConsequences(tx, {
      id: node.id,
      before: required(before, node.id).stored,
      after: node,
      vertex: required(vertices, node.id),
      at: tx.now,
    });
    return marks ? { id: node.id, ...marks } : [];
  });
}

export function repairScores(context: RequestContext): Promise<VerifyReport> {
  return context.writeExclusive(async (tx) => {
    // An edit by hand that moves no score is no mismatch, and caches must forget that too.
    tx.alterAll();
    const report = await compare(tx);
    const updatesOf = (subject: Mismatch['subject']): (Properties & { id: string })[] =>
      report.mismatches
        .filter((each) => each.subject === subject)
        .map(({ id, expected }) => ({ id, ...expected }));
    await setProperties(tx, updatesOf('statement'));
    await setProperties(tx, await consequencesOfRepair(tx, report.mismatches));
    await saveEvidenceFigures(tx, updatesOf('evidence'));
    return report;
  });
}
