import { argument, opposes, range, supports } from './debates.js';

const backing = {
  votes: [{ personId: 'fan', direction: 'UP' }],
  evidence: [
    {
      title: 'Proof',
      quality: 100,
      reviews: range(12).map((n) => ({ personId: `reviewer${n}`, review: 'VERIFIED' })),
    },
  ],
};

/** A file with an objection, `killer`, that is strong enough to refute the stored argument that it bears on. */
export const refutationOf = (id) => ({
  statements: [argument('killer', backing), ...range(3).map((n) => argument(`ally${n}`, backing))],
  links: [opposes('killer', id), ...range(3).map((n) => supports(`ally${n}`, 'killer'))],
});
