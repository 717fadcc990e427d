import { describe, expect, test } from 'vitest';
import { healthOf } from '../../src/debate/scoring/health.js';
import { verdictOf } from '../../src/debate/scoring/interpretation.js';
import { scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { debateOfVector, near, readVectors } from '../support/vectors.js';

function inVectorTerms(figures, now) {
  const { strength, circular } = figures;
  if (figures.kind === 'BELIEF') {
    return {
      conclusionScore: figures.conclusionScore,
      level: verdictOf(figures.conclusionScore),
      strength,
      circular,
    };
  }
  const { reasonRank, evidenceSupport, resistance, networkPosition, lifecycle, pageRank, weightedScore } =
    figures;
  const health: Record<string, number> = { ...healthOf(figures, now) };
  delete health.overall;
  const factors = { evidenceSupport, resistance, networkPosition, consensus: figures.expertConsensus };
  return { reasonRank, ...factors, health, lifecycle, pageRank, strength, circular, weightedScore };
}

test.each(readVectors('beliefs'))('every figure of $name', (vector) => {
  const now = new Date(vector.asOf);
  const scored = [...scoreDebate(debateOfVector(vector), now)];
  expect(Object.fromEntries(scored.map(([id, { figures }]) => [id, inVectorTerms(figures, now)]))).toEqual(
    near(vector.expected),
  );
});

test.each(readVectors('verdict'))('the standings of $name, with its premises', (vector) => {
  const scored = [...scoreDebate(debateOfVector(vector), new Date(vector.asOf))].map(([id, { figures }]) => [
    id,
    { standing: figures.standing, strength: figures.strength, weightedScore: figures.weightedScore },
  ]);
  expect(Object.fromEntries(scored)).toEqual(near(vector.expected));
});

describe.each([
  ['DF_QUAD', 'dfquad'],
  ['QUADRATIC_ENERGY', 'quadraticEnergy'],
])('%s', (model, key) => {
  test.each(readVectors('strength'))('the strengths of $name', ({ nodes, supports, attacks, expected }) => {
    const links = (pairs, stance) => pairs.map(([fromId, toId]) => ({ fromId, toId, stance }));
    const debate = {
      statements: nodes.map(({ id, base }) => ({ id, kind: 'BELIEF', text: id, prior: 100 * base })),
      links: [...links(supports, 'SUPPORTS'), ...links(attacks, 'OPPOSES')],
    };
    const scored = [...scoreDebate(debate, new Date(0), model)];
    const converged = scored.every(([, { figures }]) => figures.converged);
    const strengths = Object.fromEntries(scored.map(([id, { figures }]) => [id, figures.strength / 100]));
    expect(converged ? strengths : null).toEqual(near(expected[key]));
  });
});
