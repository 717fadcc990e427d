import { LARGE, largeDebate } from './debates.js';
import { latencyOf } from './measure.js';

const QUESTIONS = {
  verdict: 'verdict { summary shares { points } }',
  'cruxes-standing': 'verdict { cruxes { ifFalse ifTrue } }',
  'breakpoint-standing': 'breakpoint(direction: UP, basis: STANDING) { score }',
  'interval-standing': 'interval(basis: STANDING) { low high }',
  'cruxes-strength': 'cruxes { gradient ifFalse ifTrue }',
  attribution: 'attribution { points }',
  'breakpoint-conclusion': 'breakpoint(direction: UP) { score }',
  'breakpoint-strength': 'breakpoint(direction: UP, basis: STRENGTH) { score }',
  'interval-conclusion': 'interval { low high }',
  'interval-strength': 'interval(basis: STRENGTH) { low high }',
};

export async function benchExplaining(fixture) {
  const { ask, importFile } = await fixture.service();
  await importFile(largeDebate(), LARGE.id);
  const figures = {};
  for (const [name, fields] of Object.entries(QUESTIONS))
    figures[name] = await latencyOf(() => ask(`{ belief(id: "${LARGE.id}") { ${fields} } }`), 9);
  return figures;
}
