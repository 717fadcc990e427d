import type { IncomingMessage } from 'node:http';
import { type DocumentNode, getOperationAST, Kind, parse } from 'graphql';
import { DEFAULT_SPACE } from '../db/space.js';
import { precheckQuery } from './limits/precheck.js';

const SPACE_HEADER = 'reasongraph-space';

/** A route with or without `/spaces/ID` before it. It captures nothing, as Express would fail on an id that it cannot decode. */
export function inAnySpace(route: string): RegExp {
  return new RegExp(`^(?:/spaces/[^/]+)?${route}/?$`, 'i');
}

export const GRAPHQL_ROUTE = inAnySpace('/graphql');

/** The path decides. On the plain path a socket's parameter does, or else the header. */
export function chosenSpace({ url = '', headers }: IncomingMessage, parameter?: unknown): string {
  const inPath = /^\/spaces\/([^/?]+)\//i.exec(url)?.[1];
  const named = [inPath, parameter, headers[SPACE_HEADER]].find(
    (each) => each !== undefined && each !== null && each !== '',
  );
  if (named === undefined) return DEFAULT_SPACE.id;
  // Anything but text names no space, and must not fall back on the default one.
  return typeof named === 'string' ? named : '';
}

const INVITATION_FIELDS = ['acceptInvitation', 'spaceInvitationOffer', '__typename'];

function parsed(query: unknown): DocumentNode | undefined {
  try {
    precheckQuery(query as string);
    return parse(query as string);
  } catch {
    return undefined;
  }
}

/** Whether a request's body does nothing but look at an invitation or accept it, which needs no token. */
export function isAboutInvitation({
  query,
  operationName,
}: {
  query?: unknown;
  operationName?: unknown;
}): boolean {
  const document = parsed(query);
  const operation = document && getOperationAST(document, operationName as string | undefined);
  return (
    !!operation &&
    operation.selectionSet.selections.every(
      (node) => node.kind === Kind.FIELD && INVITATION_FIELDS.includes(node.name.value),
    )
  );
}
