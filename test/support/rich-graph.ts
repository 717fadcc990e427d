import { loadSeeds } from '../../src/app/seeds.js';
import { clientOf } from './client.js';
import { exchange, ISSUE } from './receipts.js';

export const AWKWARD_TEXT = '=1+1 "quoted" [a] <b> {c} \\ a_b # \u2028 🙂\nsecond line';

/** Stores something of every kind, by every route. A feature that stores a new kind adds it here. */
export async function storeOneOfEverything(service) {
  await loadSeeds(service.graph);
  const named = clientOf(
    service.url,
    service.tokens.sign({ id: 'cy', name: 'Cy', roles: ['contributor'] }, 60_000),
  );
  await named.believe('own', {
    title: 'Own',
    prior: 33.3,
    conceptIds: ['sampling', 'averages'],
    text: AWKWARD_TEXT,
  });
  await service.issuer.get(ISSUE, { input: exchange({ id: 'first' }) });
  const { hash } = await service.issuer.get(ISSUE, { input: exchange({ response: 'Argument reply' }) });
  await named.argue('reply', 'OPPOSES', 'cleaner-air', {
    receiptHash: hash,
    coherence: 70,
    fallacies: ['straw man'],
    conditions: [{ text: 'If', validity: 5 }],
    otherwiseValidity: 0,
    stakeholderImpacts: [{ stakeholder: 'Us', magnitude: -0.5 }],
    evidence: [
      {
        id: 'source',
        title: AWKWARD_TEXT,
        url: 'https://example.org/a_(b)',
        quality: 9,
        publishedAt: '2020-02-29T12:00:00.123Z',
      },
    ],
  });
  await service.ann.link('reply', 'SUPPORTS', 'own');
  await service.bob.vote('reply', 'DOWN');
  await service.bob.vote('cleaner-air', 'DOWN');
  await service.bob.get(`mutation {
    reviewEvidence(id: "source", review: DISPUTED, quality: 1) { id }
    addEvidence(argumentId: "cleaner-air", input: { title: "Mine" }) { id }
  }`);
  await service.moderator.get('mutation { rateArgument(id: "reply", linkage: 12) { id } }');
  await named.ask('ours', ['own', 'car-free'], AWKWARD_TEXT);
  await named.decide('ours', null);
  await named.decide('ours', 'car-free', AWKWARD_TEXT);
  await named.argue('regretted', 'SUPPORTS', 'own', { evidence: [{ title: 'A rumour' }] });
  await named.remove('regretted');
  await service.moderator.hold('permits', true, 'Off topic');
  await service.moderator.get(
    'mutation { mergeStatements(duplicateId: "no-vacancies", intoId: "walkers-return") { id } }',
  );
  await service.bob.get('mutation { assessSelf(conceptId: "averages", confidence: 0.25) { level } }');
  await service.verifier.get(
    'mutation { retractVerification(id: "example-event-2", reason: DUPLICATE) { id } }',
  );
}
