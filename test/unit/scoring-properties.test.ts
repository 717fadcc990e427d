import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { finish } from '../../src/common/steps.js';
import { orphaned } from '../../src/debate/model/topology.js';
import { effectOn } from '../../src/debate/scoring/figures.js';
import { IndexedDebate } from '../../src/debate/scoring/indexed-debate.js';
import { debateScoringSteps, scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { STRENGTH_MODELS } from '../../src/debate/scoring/strength.js';
import { argument, debates, opposes, supports } from '../support/debates.js';

const NOW = new Date('2026-06-01');
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 20_260_601, numRuns: 200 });
const top = (debate, model) => scoreDebate(debate, NOW, model).get('s0').figures;
const models = fc.constantFrom(...STRENGTH_MODELS);

describe.each(['trees', 'shared', 'cycles'])('on %s', (shape) => {
  test('every score is from 0 to 100', () => {
    holds(debates(shape), models, (debate, model) => {
      for (const [, { figures }] of scoreDebate(debate, NOW, model)) {
        for (const score of [
          figures.standing,
          figures.strength,
          figures.weightedScore,
          figures.reasonRank ?? figures.conclusionScore,
        ]) {
          expect(score >= 0 && score <= 100).toBe(true);
        }
      }
    });
  });

  test('scoring in one sweep and scoring in steps agree to the bit', () => {
    const plain = (scores) => Array.from(scores, ([id, { figures, evidence }]) => [id, figures, evidence]);
    holds(debates(shape), models, fc.nat(11), fc.nat(11), ({ statements, links }, model, held, looped) => {
      const debate = {
        statements: statements.map((record, index) => (index === held ? { ...record, held: true } : record)),
        links: [...links, supports('s0', 'outside'), opposes(`s${looped}`, `s${looped}`)],
      };
      expect(plain(scoreDebate(debate, NOW, model))).toEqual(
        plain(finish(debateScoringSteps(debate, NOW, model))),
      );
    });
  });

  test('the index counts the arguments that are orphaned', () => {
    holds(debates(shape), fc.nat(11), fc.nat(11), ({ statements, links: all }, cut, anchored) => {
      const links = all
        .filter(({ fromId }) => fromId !== `s${cut}`)
        .concat(supports(`s${anchored}`, 'outside'));
      const argumentIds = new Set(statements.filter(({ kind }) => kind === 'ARGUMENT').map(({ id }) => id));
      expect(IndexedDebate.of({ statements, links }).countOrphans()).toBe(
        orphaned(argumentIds, links).length,
      );
    });
  });

  test('the order of statements and links changes no bit', () => {
    holds(debates(shape), models, ({ statements, links }, model) => {
      const reversed = { statements: statements.toReversed(), links: links.toReversed() };
      const figuresIn = (debate) =>
        new Map([...scoreDebate(debate, NOW, model)].map(([id, { figures }]) => [id, figures]));
      expect(figuresIn(reversed)).toEqual(figuresIn({ statements, links }));
    });
  });
});

test('an objection never raises strength, and support never lowers it', () => {
  holds(debates('shared'), models, ({ statements, links }, model) => {
    const withReason = (link) =>
      top({ statements: [...statements, argument('new')], links: [...links, link] }, model);
    const { strength } = top({ statements, links }, model);
    expect(withReason(opposes('new', 's0')).strength).toBeLessThanOrEqual(strength + 1e-9);
    expect(withReason(supports('new', 's0')).strength).toBeGreaterThanOrEqual(strength - 1e-9);
  });
});

test("turning every direct reason mirrors a belief's scores", () => {
  holds(debates('trees'), ({ statements, links }) => {
    const turn = (link) =>
      link.toId !== 's0' ? link : { ...link, stance: link.stance === 'SUPPORTS' ? 'OPPOSES' : 'SUPPORTS' };
    const [before, after] = [top({ statements, links }), top({ statements, links: links.map(turn) })];
    expect(before.conclusionScore + after.conclusionScore).toBeCloseTo(100, 9);
    expect(before.standing + after.standing).toBeCloseTo(100, 9);
    expect(before.strength + after.strength).toBeCloseTo(100, 9);
  });
});

test("a reason's effect is what removing its link changes", () => {
  holds(debates('trees'), ({ statements, links }) => {
    const scored = scoreDebate({ statements, links }, NOW);
    for (const link of links.filter(({ toId }) => toId === 's0')) {
      const without = top({ statements, links: links.filter((other) => other !== link) });
      const { figures } = scored.get('s0');
      const { effect } = effectOn(figures, scored.get(link.fromId).figures, link.stance);
      expect(effect).toBeCloseTo(figures.conclusionScore - without.conclusionScore, 9);
    }
  });
});
