import type { Command } from 'commander';
import { Tokens } from '../../access/tokens.js';
import type { Role } from '../../access/viewer.js';
import { readSettings } from '../../app/settings.js';
import { isoDay, systemClock } from '../../common/time.js';
import { createInvitation } from '../../spaces/service/invitations.js';
import { openSpace } from '../../spaces/service/spaces.js';
import { allSpaces } from '../../spaces/store/spaces.js';
import { originOf } from '../addresses.js';
import { print, printJson, tell } from '../terminal.js';
import { asOperator } from '../with-graph.js';

export function create(
  id: string,
  options: { name?: string; public?: boolean; admin?: string },
): Promise<void> {
  return asOperator(async (_, { runtimes }) => {
    const { name = id, admin } = options;
    const space = await openSpace(runtimes, { id, name, private: !options.public }, admin);
    print(`Created the ${space.private ? 'private' : 'public'} space ${id}, at /spaces/${id}/.`);
    if (admin === undefined) tell(`To give it an admin:\n  reasongraph space invite ${id} --role admin`);
    else
      tell(
        `Its admin signs in with their own token, or by a link from:\n  reasongraph space invite ${id} --person ${JSON.stringify(admin)}`,
      );
  });
}

export function list({ json }: { json?: boolean }): Promise<void> {
  return asOperator(async ({ view }) => {
    const spaces = await allSpaces(view);
    const width = spaces.reduce((widest, { id }) => Math.max(widest, id.length), 0);
    for (const { uid, ...space } of spaces)
      if (json) printJson(space);
      else print(`${space.id.padEnd(width)}  ${space.private ? 'private' : 'public '}  ${space.name}`);
  });
}

interface InviteOptions {
  space?: string;
  role?: Role[];
  days?: number;
  uses?: number;
  person?: string;
  url?: string;
  json?: boolean;
}

export function invite(id: string | undefined, options: InviteOptions, command: Command): Promise<void> {
  if ((id ?? options.space) !== (options.space ?? id))
    command.error('error: name one space, either as [id] or with --space');
  const { role: roles = [], days = 7, uses = 1, person: personId, json } = options;
  return asOperator(async (context) => {
    const settings = readSettings(process.env);
    const tokens = await Tokens.open(settings, systemClock);
    const {
      code,
      expiresAt,
      id: invitationId,
    } = await createInvitation(context, tokens, { roles, days, uses, personId });
    const link = `${originOf(options.url)}/spaces/${context.space.id}/#invitation=${code}`;
    if (json) printJson({ id: invitationId, code, link, roles, expiresAt, usesLeft: uses });
    else print(link);
    const what =
      personId === undefined
        ? `lets ${uses === 1 ? 'one person' : `${uses} people`} join the space ${context.space.id} as ${roles.join(' and ') || 'a reader'}`
        : `signs its holder in to the space ${context.space.id} as ${personId}, with all of that person's roles`;
    tell(`It ${what}, until ${isoDay(expiresAt)}.`);
  }, id ?? options.space);
}
