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
import { mcpAs } from '../support/mcp.js';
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

/** For each tool that is not open to all: the operation that it stands on, and an input. */
const GUARDED_TOOLS = {
  create_belief: ['createBelief', () => ({ text: 'New' })],
  add_argument: ['createArgument', () => ({ toId: 'none', stance: 'SUPPORTS', text: 'New' })],
  add_evidence: ['addEvidence', () => ({ argumentId: 'none', title: 'New' })],
  withdraw_argument: ['deleteStatement', (person) => ({ id: `of ${person}` })],
};

test('a tool of MCP lets in the same roles as the operation that it stands on', async () => {
  await service.ann.believe('b');
  const admitted = Object.fromEntries(Object.keys(GUARDED_TOOLS).map((name) => [name, []]));
  for (const caller of CALLERS) {
    await service.as(caller, 'contributor').argue(`of ${caller}`, 'SUPPORTS', 'b');
    const roles = ROLES.filter((role) => role === caller);
    const { tools, refusal } = await mcpAs(
      service,
      service,
      caller === 'no token' ? undefined : caller,
      ...roles,
    );
    expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual(
      Object.keys(GUARDED_TOOLS),
    );
    for (const [name, [, inputOf]] of Object.entries(GUARDED_TOOLS))
      if (!/^(UNAUTHENTICATED|FORBIDDEN)/.test(await refusal(name, inputOf(caller))))
        admitted[name].push(caller);
  }
  const callersOf = (operation) => [
    ...EXPECTED.find(([, names]) => names.split(' ').includes(operation))[0],
    'admin',
  ];
  expect(admitted).toEqual(
    Object.fromEntries(
      Object.entries(GUARDED_TOOLS).map(([name, [operation]]) => [name, callersOf(operation)]),
    ),
  );
});
