// The same work, as each side asks for it.
import { DEBATE_SIZE, dice, idOf } from './debates.js';
import { lazy } from './fixture.js';
import { range } from './measure.js';
import { sized } from './smoke.js';

const MEMBERS = sized(1_000, 10);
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
  'mutation ($space: ID!, $personId: ID!, $id: ID!, $direction: String!) { vote(space: $space, personId: $personId, id: $id, direction: $direction) { id } }';

export const CREATE_SPACE = 'mutation ($id: ID!) { createSpace(id: $id, name: "A class") { id } }';

export const anyPage = (debates) => ({ id: idOf(below(debates)) });
export const anyArgument = (debates) => idOf(below(debates), 1 + below(DEBATE_SIZE - 1));

/** The same people, with the same tokens, belong to every space. */
const signMembers = lazy((/** @type {{ sign: (id: string) => Promise<string> }} */ fixture) =>
  Promise.all(
    range(MEMBERS).map(async (n) => ({ id: `member${n}`, token: await fixture.sign(`member${n}`) })),
  ),
);

/** Makes a thousand people contributors in a space, and gives their ids and tokens. */
export async function createMembers(fixture, space = 'default') {
  const members = await signMembers(fixture);
  // They have been here before. Someone's first request with a token of their own costs one more write.
  await fixture.cypher(
    `UNWIND $ids AS id MERGE (p:Person {space: $space, id: id})
     SET p.name = id, p.hasOwnToken = true, p.roles = ['contributor'], p.membershipId = id`,
    { space, ids: members.map(({ id }) => id) },
  );
  return members;
}

/** Gives what casts a vote of any member of a space, on our side and on a baseline's. */
export async function createVoters(fixture, space = 'default') {
  const voters = await createMembers(fixture, space);
  const direction = () => pick(['UP', 'DOWN']);
  return {
    ours: (service, id) => service.send(VOTE, { id, direction: direction() }, pick(voters).token),
    theirs: (baseline, id) =>
      baseline.send(BASELINE_VOTE, { space, id, direction: direction(), personId: pick(voters).id }),
  };
}
