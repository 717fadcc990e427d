import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
} from 'graphql';
import { expect, test } from 'vitest';
import { PERMISSIONS } from '../../src/access/permissions.js';
import { ROLES } from '../../src/access/viewer.js';
import { schema } from '../../src/server/schema.js';
import { useService } from '../support/service.js';

const service = useService();

const CALLERS = ['no token', 'no role', ...ROLES];

/** For the default space. Written apart from the table in the source, so that a slip in either shows. An admin may do everything. */
const EXPECTED = [
  [
    CALLERS,
    'statement statements belief beliefs argument debateChanges debateDocuments debateQuestion debateQuestions searchStatements similarStatements concept concepts conceptBundle person people currentPerson currentRoles threeMind trustReceipt receiptKeys verifyReceipts _entities _service beliefChanged currentSpace acceptInvitation spaceInvitationOffer',
  ],
  [CALLERS.slice(1), 'assessSelf shareExpertise mySpaces'],
  [ROLES, 'createSpace'],
  [
    ['contributor', 'moderator'],
    'createBelief updateStatement linkStatements unlinkStatements removeEvidence reviewEvidence voteOnArgument rateArgument restoreStatement deletedStatements createDebateQuestion updateDebateQuestion deleteDebateQuestion recordDecision',
  ],
  [['contributor', 'agent', 'moderator'], 'createArgument addEvidence deleteStatement'],
  [['contributor', 'verifier', 'moderator'], 'importDocument'],
  [['moderator'], 'holdStatement mergeStatements recalculateBelief'],
  [
    ['verifier'],
    'createConcept updateConcept deleteConcept linkConcepts unlinkConcepts saveConceptBundle recordVerifications retractVerification learners assessedConcepts',
  ],
  [['issuer'], 'issueReceipt trustReceipts'],
  [
    [],
    'discardOpinions erasePerson updateSpace deleteSpace setSpaceMember removeSpaceMember createSpaceInvitation revokeSpaceInvitation',
  ],
];

function sampleOf(given) {
  const type = getNullableType(given);
  if (isListType(type)) return '[]';
  if (isEnumType(type)) return type.getValues()[0].name;
  if (isInputObjectType(type)) return `{ ${required(Object.values(type.getFields()))} }`;
  return { Boolean: 'true', Float: '1', Int: '1' }[type.name] ?? '"x"';
}
const required = (fields) =>
  fields
    .filter(isRequiredArgument)
    .map(({ name, type }) => `${name}: ${sampleOf(type)}`)
    .join();

const operations = ['query', 'mutation', 'subscription'].flatMap((kind) =>
  Object.values(schema.getRootType(kind).getFields()).map(({ name, args, type }) => ({
    name,
    text: `${kind} { ${name}${required(args) && `(${required(args)})`} ${isLeafType(getNamedType(type)) ? '' : '{ __typename }'} }`,
  })),
);

test('every operation of the schema is in the table, and lets in just the roles that it should', async () => {
  expect(operations.map(({ name }) => name).filter((name) => !(name in PERMISSIONS))).toEqual([]);
  const clients = [
    service.anyone,
    service.as('someone'),
    ...ROLES.map((role) => service.as('someone', role)),
  ];
  const admitted = {};
  for (const { name, text } of operations) {
    const refusals = await Promise.all(clients.map((client) => client.refusal(text)));
    expect(refusals.filter((refusal) => /^(GRAPHQL|INTERNAL)/.test(refusal))).toEqual([]);
    admitted[name] = CALLERS.filter((_, place) => !/^(UNAUTHENTICATED|FORBIDDEN)/.test(refusals[place]));
  }
  const allowed = EXPECTED.flatMap(([callers, names]) =>
    names.split(' ').map((name) => [name, [...new Set([...callers, 'admin'])]]),
  );
  expect(admitted).toEqual(Object.fromEntries(allowed));
});
