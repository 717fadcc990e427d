// What people put into the graph, before any scoring. Files are read into these and written from them.

import { byId } from '../../common/collections.js';
import type { Content } from './fields.js';

export const STATEMENT_KINDS = ['BELIEF', 'ARGUMENT'] as const;
export type StatementKind = (typeof STATEMENT_KINDS)[number];

export const STANCES = ['SUPPORTS', 'OPPOSES'] as const;
export type Stance = (typeof STANCES)[number];

export const VOTE_DIRECTIONS = ['UP', 'DOWN'] as const;
export type VoteDirection = (typeof VOTE_DIRECTIONS)[number];

export const EVIDENCE_REVIEWS = ['VERIFIED', 'DISPUTED'] as const;
export type EvidenceReview = (typeof EVIDENCE_REVIEWS)[number];

export const ARGUMENT_FIGURES = ['coherence', 'linkage', 'importance'] as const;
export type ArgumentFigure = (typeof ARGUMENT_FIGURES)[number];
export type RatedFigure = ArgumentFigure | 'quality';

/**
 * The `holdReason` of an argument that is held only because a statement above it is. Being the reason, and no
 * property of its own, it goes through exports, backups and restores as any hold does.
 */
export const HELD_ALONG = 'It is held with the debate that it is part of.';

/**
 * The `holdReason` of an argument that its author has proposed. Unlike a moderator's hold, this leaves it theirs to
 * withdraw. Both of these reasons are stored and compared, so rewording one needs a migration.
 */
export const PROPOSED = 'It is proposed, and waits for a moderator.';

export interface Link {
  fromId: string;
  toId: string;
  stance: Stance;
  /** The argument that it supports needs it, and falls with it. */
  premise?: boolean;
  /** A contributor made it, and no moderator has made it again. Its reason counts as if nobody backed it. */
  unconfirmed?: boolean;
}

export interface LinkRecord extends Link {
  authorId?: string;
}

export type LinkFlags = Pick<Link, 'premise' | 'unconfirmed'>;

/** The flags of a link as they are stored and exported: only those that are set. */
export function flagsOf({ premise, unconfirmed }: Partial<Link>): LinkFlags {
  return { ...(premise && { premise }), ...(unconfirmed && { unconfirmed }) };
}

/** A link with nothing about who made it. */
export function bareLink(link: Link): Link {
  return { fromId: link.fromId, toId: link.toId, stance: link.stance, ...flagsOf(link) };
}

export interface VoteRecord {
  personId: string;
  direction: VoteDirection;
  expertise?: number;
  castAt?: Date;
}

export interface RatingRecord {
  personId: string;
  figure: RatedFigure;
  value: number;
  /** A moderator's rating, which stands as given. A figure has at most one. */
  binding?: boolean;
}

export interface ReviewRecord {
  personId: string;
  review: EvidenceReview;
}

export interface EvidenceRecord {
  id?: string;
  title: string;
  url?: string;
  quality?: number;
  publishedAt?: Date;
  authorId?: string;
  reviews?: ReviewRecord[];
  ratings?: RatingRecord[];
}

export interface StatementRecord extends Content {
  id: string;
  kind: StatementKind;
  authorId?: string;
  conceptIds?: string[];

  // Arguments only.
  evidence?: EvidenceRecord[];
  votes?: VoteRecord[];
  ratings?: RatingRecord[];
}

export interface PersonRecord {
  id: string;
  name?: string;
}

export interface Debate {
  statements: StatementRecord[];
  links: LinkRecord[];
}

/** Everyone who wrote, voted, rated or reviewed anything in the debate, with their names where those are known. */
export function peopleIn({ statements, links }: Debate, named: readonly PersonRecord[] = []): PersonRecord[] {
  const ids = new Set(links.map(({ authorId }) => authorId));
  for (const { authorId, votes = [], ratings = [], evidence = [] } of statements) {
    const opinions = evidence.flatMap((item) => [...(item.reviews ?? []), ...(item.ratings ?? [])]);
    for (const { personId } of [...votes, ...ratings, ...opinions]) ids.add(personId);
    for (const item of evidence) ids.add(item.authorId);
    ids.add(authorId);
  }
  const names = byId(named);
  return [...ids].filter((id) => id !== undefined).map((id) => names.get(id) ?? { id });
}

export function conceptIdsIn({ statements }: Pick<Debate, 'statements'>): string[] {
  return [...new Set(statements.flatMap(({ conceptIds = [] }) => conceptIds))];
}

export function beliefIdsIn(statements: readonly Pick<StatementRecord, 'id' | 'kind'>[]): Set<string> {
  return new Set(statements.filter(({ kind }) => kind === 'BELIEF').map(({ id }) => id));
}
