import { randomUUID } from 'node:crypto';
import { authorize, forbidden, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest, isRepeat } from '../../common/digest.js';
import { idTaken } from '../../common/errors.js';
import { assertNotFuture, id as anId, validate } from '../../common/validation.js';
import type { PlacedEvidence } from '../events.js';
import { type EvidenceInput, evidenceInput } from '../model/inputs.js';
import { type DebateReader, readerIn } from '../reader.js';
import { applyEvent } from '../writer.js';
import { withFiguresAsRatings } from './opinions.js';
import { assertOwnEvidence, assertOwnStatements } from './rules.js';
import { assertNoFiguresFromAgent } from './vetting.js';

function newEvidence(
  viewer: Viewer,
  argumentId: string,
  input: EvidenceInput,
  position?: number,
): PlacedEvidence {
  const record = { ...withFiguresAsRatings(viewer, input), id: input.id ?? randomUUID() };
  return { argumentId, position, record, origin: { inputDigest: digest([argumentId, input]) } };
}

/** Checks the evidence that comes with a new argument. */
export async function evidenceOfNewArgument(
  reader: DebateReader,
  viewer: Viewer,
  argumentId: string,
  inputs: readonly EvidenceInput[],
  now: Date,
): Promise<PlacedEvidence[]> {
  const taken = new Set((await reader.takenEvidenceIds(inputs.flatMap(({ id }) => id ?? []))).keys());
  return inputs.map((input, index) => {
    assertNotFuture(input.publishedAt, now, 'input', 'evidence', index, 'publishedAt');
    if (input.id !== undefined && taken.size === taken.add(input.id).size) throw idTaken(input.id);
    return newEvidence(viewer, argumentId, input, index);
  });
}

/** Returns the id of the evidence. */
export function addEvidence(
  context: RequestContext,
  givenArgumentId: string,
  unchecked: unknown,
): Promise<string> {
  const viewer = authorize(context.viewer, 'addEvidence');
  validate(anId, givenArgumentId, 'argumentId');
  const given = validate(evidenceInput, unchecked, 'input');
  const { id = randomUUID() } = given;
  const input = { ...given, id };
  return context.write(async (tx) => {
    assertNotFuture(input.publishedAt, tx.now, 'input', 'publishedAt');
    const reader = readerIn(tx, viewer);
    const argument = await reader.getArgument(givenArgumentId, 'argumentId');
    const argumentId = argument.id;
    if (given.id && isRepeat(id, (await reader.takenEvidenceIds([id])).get(id), digest([argumentId, input])))
      return id;
    if (!may(viewer, 'backOthers')) {
      if (argument.authorId !== viewer.id) throw forbidden('An agent may back only its own arguments.');
      await assertOwnStatements(reader, viewer, [argument]);
      assertNoFiguresFromAgent(viewer, [input]);
    }
    await applyEvent(tx, {
      type: 'evidenceAdded',
      actor: viewer,
      evidence: newEvidence(viewer, argumentId, input),
      input,
    });
    return id;
  });
}

/** Returns the id of the argument that it backed. */
export function removeEvidence(context: RequestContext, id: string): Promise<string> {
  const viewer = authorize(context.viewer, 'removeEvidence');
  validate(anId, id, 'id');
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const before = await reader.getEvidence(id);
    await assertOwnEvidence(reader, viewer, before);
    await applyEvent(tx, { type: 'evidenceRemoved', actor: viewer, before });
    return before.argumentId;
  });
}
