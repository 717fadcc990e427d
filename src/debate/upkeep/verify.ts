import type { RequestContext } from '../../api/request-context.js';
import { byId, required } from '../../common/collections.js';
import { finish } from '../../common/steps.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { type Properties, type Update, wordingProperties } from '../nodes.js';
import { scoreDebate, scoringSteps } from '../scoring/score-debate.js';
import { movedFigures, storedFiguresOf } from '../store/figure-properties.js';
import { linksFrom, loadStatements, scoringGraphOf } from '../store/graph.js';
import { allIds, wholeStatements } from '../store/records.js';
import { mendSpaceKeys } from '../store/search.js';
import { applyEvent } from '../writer.js';
import { consequencesOf } from './rescore.js';

const TOLERANCE = 1e-9;

export interface Mismatch {
  subject: 'statement' | 'evidence';
  id: string;
  stored: Properties;
  /** The properties that are wrong, as they should be. */
  expected: Properties;
}

interface VerifyReport {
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
    const expected = { ...movedFigures(node, storedFiguresOf(computed.figures, tx.now), TOLERANCE) };
    // What a statement that was made or reworded by hand lacks.
    if (!record.createdAt) expected.createdAt = tx.now;
    if (record.text) {
      const { name, foldedWords } = wordingProperties(record);
      if (node.name !== name) expected.name = name;
      if (node.foldedWords !== foldedWords) expected.foldedWords = foldedWords;
    }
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
  return context.readLocked(compare);
}

export function repairScores(context: RequestContext): Promise<VerifyReport> {
  return context.writeExclusive(async (tx) => {
    // An edit by hand that moves no score is no mismatch, and caches must drop that too.
    await applyEvent(tx, { type: 'editedByHand' });
    await mendSpaceKeys(tx);
    const report = await compare(tx);
    const [statements = [], evidence = []] = ['statement', 'evidence'].map((kind) =>
      report.mismatches.filter(({ subject }) => subject === kind),
    );
    const updateOf = ({ id, expected }: Mismatch): Update => ({ id, ...expected });
    await applyEvent(tx, {
      type: 'scoresComputed',
      statements: statements.map(updateOf),
      evidence: evidence.map(updateOf),
    });

    // A repair moves scores like any other write, so it has its place in histories and lifecycles.
    const before = byId(statements);
    const repaired = await loadStatements(tx, [...before.keys()]);
    const vertices = finish(scoringSteps(await scoringGraphOf(tx, repaired), tx.now));
    const consequences = repaired.map(({ id, node }) => ({
      id,
      ...consequencesOf(required(before, id).stored, node, required(vertices, id), tx.now),
    }));
    await applyEvent(tx, {
      type: 'scoresComputed',
      statements: consequences.flatMap(({ id, lifecycleInfo }) =>
        lifecycleInfo ? { id, ...lifecycleInfo } : [],
      ),
      history: { moves: consequences.flatMap(({ move }) => move ?? []), at: tx.now },
    });
    return report;
  });
}
