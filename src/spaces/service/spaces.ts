import { randomUUID } from 'node:crypto';
import { authorize } from '../../access/permissions.js';
import type { Bearer, Viewer } from '../../access/viewer.js';
import { RequestContext } from '../../api/request-context.js';
import { badInput, PublicError } from '../../common/errors.js';
import { flag, label, object, optional, validate, wellFormedText } from '../../common/validation.js';
import { assertUsable, lockGraph } from '../../db/migrations.js';
import type { Runtimes } from '../../db/runtimes.js';
import { SpaceDatabase } from '../../db/space-database.js';
import { DEFAULT_SPACE, SPACE_ID, type SpaceIdentity } from '../../db/space.js';
import { saveActors } from '../../people/store/people.js';
import { saveMember } from '../store/members.js';
import * as stored from '../store/spaces.js';
import { viewerIn } from './access.js';
import { writeAsAdmin } from './members.js';

const CREATION_TIMEOUT_MS = 60_000;

const spaceId = wellFormedText.regex(SPACE_ID, 'must be 1 to 63 of a-z, 0-9 and -');
const spaceInput = object({ id: spaceId, name: label, private: flag });
const changesInput = object({ name: optional(label), private: optional(flag) });

/** A space as one caller sees it. */
export interface SeenSpace extends stored.SpaceRecord {
  viewer?: Viewer;
  /** Gives the caller's context in that space, which need not be the request's. */
  enter: () => RequestContext;
}

function seenFrom(
  { budget }: RequestContext,
  runtimes: Runtimes,
  space: stored.SpaceRecord,
  viewer?: Viewer,
): SeenSpace {
  let context: RequestContext | undefined;
  return {
    ...space,
    viewer,
    enter: () => (context ??= new RequestContext(viewer, runtimes.of(space), budget)),
  };
}

/** A confined token would otherwise let its holder make spaces, and show that of another person of the same id. */
function authorizeUnconfined(token: Bearer | undefined, permission: 'mySpaces' | 'createSpace'): Bearer {
  if (!token?.confinedTo) return authorize(token, permission);
  throw new PublicError(
    'UNAUTHENTICATED',
    `${permission} needs a token of your own. One from an invitation counts only within its space.`,
  );
}

export async function currentSpace(context: RequestContext): Promise<SeenSpace> {
  const space = (await stored.storedSpace(context.view)) ?? { ...DEFAULT_SPACE, ...context.space };
  return { ...space, viewer: context.viewer, enter: () => context };
}

export async function mySpaces(
  context: RequestContext,
  runtimes: Runtimes,
  given: Bearer | undefined,
): Promise<SeenSpace[]> {
  const token = authorizeUnconfined(given, 'mySpaces');
  return (await stored.spacesOf(context.view, token.id)).map(({ space, person }) =>
    seenFrom(context, runtimes, space, viewerIn(space.id, token, person)),
  );
}

async function purge({ database }: Runtimes, space: SpaceIdentity): Promise<void> {
  while (await stored.deleteBatch(new SpaceDatabase(database, space.id), space));
}

/** Goes on with every deletion that was cut short, or with that of one space. */
export async function finishDeletions(runtimes: Runtimes, id?: string): Promise<void> {
  for (const space of await stored.spacesBeingDeleted(runtimes.database.onWriter, id))
    await purge(runtimes, space);
}

/** Stores a space, with its first admin if there is one: a token's holder, or someone who is only named. */
export async function openSpace(
  runtimes: Runtimes,
  unchecked: unknown,
  admin?: Bearer | string,
): Promise<stored.SpaceRecord> {
  const space = { ...validate(spaceInput, unchecked), uid: randomUUID() };
  const taken = new PublicError('CONFLICT', `The id ${JSON.stringify(space.id)} is taken. Choose another.`);
  if (space.id === DEFAULT_SPACE.id) throw taken;
  await finishDeletions(runtimes, space.id);
  await new SpaceDatabase(runtimes.database, space.id).transaction(
    CREATION_TIMEOUT_MS,
    async (transaction) => {
      assertUsable(await lockGraph(transaction));
      if (!(await stored.insertSpace(transaction, space))) throw taken;
      if (admin) {
        if (typeof admin !== 'string') await saveActors(transaction, admin);
        await saveMember(
          transaction,
          typeof admin === 'string' ? admin : admin.id,
          ['admin'],
          runtimes.default.clock(),
        );
      }
      await transaction.commit();
    },
  );
  return space;
}

export async function createSpace(
  context: RequestContext,
  runtimes: Runtimes,
  given: Bearer | undefined,
  unchecked: unknown,
): Promise<SeenSpace> {
  const token = authorizeUnconfined(given, 'createSpace');
  const space = await openSpace(runtimes, unchecked, token);
  return seenFrom(
    context,
    runtimes,
    space,
    viewerIn(space.id, token, { id: token.id, membershipId: '', roles: ['admin'] }),
  );
}

export async function updateSpace(context: RequestContext, unchecked: unknown): Promise<SeenSpace> {
  authorize(context.viewer, 'updateSpace');
  const changes = validate(changesInput, unchecked);
  if (changes.private && context.space.id === DEFAULT_SPACE.id)
    throw badInput(
      'private',
      'cannot be true of the default space. REASONGRAPH_REQUIRE_TOKEN keeps that from people with no token',
    );
  await writeAsAdmin(context, 'updateSpace', (tx) => stored.saveSpace(tx, changes));
  return currentSpace(context);
}

/** The space is gone for everyone once it is marked. Its nodes then go in batches. */
export async function deleteSpace(context: RequestContext, runtimes: Runtimes, id: string): Promise<string> {
  authorize(context.viewer, 'deleteSpace');
  const { space } = context;
  if (id !== space.id)
    throw badInput('id', `must be ${JSON.stringify(space.id)}, the space that this request was sent to`);
  if (id === DEFAULT_SPACE.id) throw badInput('id', 'must not be the default space, which cannot be deleted');
  await writeAsAdmin(context, 'deleteSpace', stored.markDeleted);
  runtimes.drop(runtimes.of(space));
  await purge(runtimes, space);
  return id;
}
