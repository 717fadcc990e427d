// The same work, as each side asks for it.
import { DEBATE_SIZE, dice, idOf } from './debates.js';
import { range } from './measure.js';
import { sized } from './smoke.js';

const VOTERS = sized(1_000, 10);
const { below, pick } = dice(Math.random());

export const PAGE = `
  query ($id: ID!) {
    belief(id: $id) {
      id text conclusionScore strength
      pros: reasons(stance: SUPPORTS, first: 10) { nodes { ...reason } }
      cons: reasons(stance: OPPOSES, first: 10) { nodes { ...reason } }
    }
  }
  fragment reason on Statement { ...claim objections: reasons(stance: OPPOSES, first: 3) { nodes { ...claim } } }
  fragment claim on Statement { id text strength ... on Argument { weightedScore } }`;

const TOP = 'sort: [{ weightedScore: DESC }, { id: ASC }]';
export const PEER_PAGE = `
  query ($id: ID!) {
    statements(where: { space: { eq: "default" }, id: { eq: $id } }) {
      id text conclusionScore strength
      pros: supporters(${TOP}, limit: 10) { ...reason }
      cons: opposers(${TOP}, limit: 10) { ...reason }
    }
  }
  fragment reason on Statement { ...claim objections: opposers(${TOP}, limit: 3) { ...claim } }
  fragment claim on Statement { id text strength weightedScore }`;

export const VOTE =
  'mutation ($id: ID!, $direction: VoteDirection) { vote: voteOnArgument(id: $id, direction: $direction) { id } }';
export const BASELINE_VOTE =
  'mutation ($personId: ID!, $id: ID!, $direction: String!) { vote(personId: $personId, id: $id, direction: $direction) { id } }';

export const anyPage = (debates) => ({ id: idOf(below(debates)) });
export const anyArgument = (debates) => idOf(below(debates), 1 + below(DEBATE_SIZE - 1));

/** Gives what casts a vote of any of a thousand people, on our side and on a baseline's. */
export async function createVoters(fixture) {
  const voters = await Promise.all(
    range(VOTERS).map(async (n) => ({
      id: `voter${n}`,
      token: await fixture.sign(`voter${n}`, 'contributor'),
    })),
  );
  const ids = voters.map(({ id }) => id);
  // They are people who have voted before. Someone's first request with a token of their own costs one more write.
  await fixture.cypher(
    "UNWIND $ids AS id MERGE (p:Person {space: 'default', id: id}) SET p.name = id, p.hasOwnToken = true",
    { ids },
  );
  const direction = () => pick(['UP', 'DOWN']);
  return {
    ours: (service, id) => service.send(VOTE, { id, direction: direction() }, pick(voters).token),
    theirs: (baseline, id) =>
      baseline.send(BASELINE_VOTE, { id, direction: direction(), personId: pick(ids) }),
  };
}
