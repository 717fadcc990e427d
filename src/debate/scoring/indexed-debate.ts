// The topology of a whole debate in integers. Each id is looked up once, and from then on a statement or a link is known
// by its index in its list.

import { at } from '../../common/collections.js';
import { visitConnectedGroups } from '../../common/graph.js';
import type { Debate, LinkRecord, StatementRecord } from '../model/records.js';

/** In place of an index: the end of a link that names no statement, or the end of a list. */
export const NONE = -1;

export class IndexedDebate implements Debate {
  readonly statements: StatementRecord[];
  readonly links: LinkRecord[];
  readonly indexes = new Map<string, number>();
  private readonly sources: Int32Array;
  private readonly targets: Int32Array;
  private readonly supportedCounts: Int32Array;
  /** The links that count for a statement are a linked list: `firstLinks` has its head, and `nextLinks` the rest. */
  private readonly firstLinks: Int32Array;
  private readonly nextLinks: Int32Array;
  private readonly loops = new Set<number>();

  constructor({ statements, links }: Debate) {
    this.statements = statements;
    this.links = links;
    this.sources = new Int32Array(links.length);
    this.targets = new Int32Array(links.length);
    this.supportedCounts = new Int32Array(statements.length);
    this.firstLinks = new Int32Array(statements.length).fill(NONE);
    this.nextLinks = new Int32Array(links.length);
    statements.forEach(({ id }, statement) => this.indexes.set(id, statement));
    // From the last, since each goes to the head of its list.
    for (let link = links.length - 1; link >= 0; link--) this.addLink(link);
  }

  /** The statement that the link leaves. */
  sourceOf(link: number): number {
    return this.sources[link] ?? NONE;
  }

  /** The statement that the link bears on. */
  targetOf(link: number): number {
    return this.targets[link] ?? NONE;
  }

  supportedCount(statement: number): number {
    return this.supportedCounts[statement] ?? 0;
  }

  /** The first link that counts for the statement. One from a held statement does not. */
  firstLinkTo(statement: number): number {
    return this.firstLinks[statement] ?? NONE;
  }

  /** The next link that counts for the same statement. */
  linkAfter(link: number): number {
    return this.nextLinks[link] ?? NONE;
  }

  /** The statements that bear on this one, and are not held. */
  reasonsOf(statement: number): number[] {
    const reasons: number[] = [];
    for (let link = this.firstLinkTo(statement); link !== NONE; link = this.linkAfter(link))
      reasons.push(this.sourceOf(link));
    return reasons;
  }

  /** Only a link that was made by hand leads from a statement to itself. */
  bearsOnItself(statement: number): boolean {
    return this.loops.has(statement);
  }

  /** Visits the strongly connected groups, each after everything that bears on it. */
  visitGroups(visit: (group: number[]) => void): void {
    const marks = new Array<number | undefined>(this.statements.length);
    // Reasons tend to follow their targets in a file. So a search from the end stays shallow, and reads memory in order.
    const lastToFirst = this.statements.map((_, statement) => statement).reverse();
    visitConnectedGroups(lastToFirst, (statement) => this.reasonsOf(statement), visit, {
      get: (statement) => marks[statement],
      set: (statement, mark) => (marks[statement] = mark),
    });
  }

  private addLink(link: number): void {
    const { fromId, toId, stance } = at(this.links, link);
    const source = (this.sources[link] = this.indexes.get(fromId) ?? NONE);
    const target = (this.targets[link] = this.indexes.get(toId) ?? NONE);
    if (source === NONE) return;
    if (stance === 'SUPPORTS') this.supportedCounts[source] = this.supportedCount(source) + 1;
    if (target === NONE || at(this.statements, source).held) return;
    if (source === target) this.loops.add(source);
    this.nextLinks[link] = this.firstLinkTo(target);
    this.firstLinks[target] = link;
  }
}
