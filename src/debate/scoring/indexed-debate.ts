import { at, required } from '../../common/collections.js';
import { visitConnectedGroups } from '../../common/graph.js';
import type { Debate, LinkRecord, StatementRecord } from '../model/records.js';

/** In place of an index: the end of a link that names no statement, or the end of a list. */
export const NONE = -1;

/**
 * A debate with its topology in integers. Each id is looked up once, and from then on a statement or a link is known by
 * its index in its list. A link is a reason only if both of its ends are among the statements.
 */
export class IndexedDebate implements Debate {
  readonly statements: StatementRecord[];
  readonly links: LinkRecord[];
  readonly indexes = new Map<string, number>();
  /** The statements that have a link to themselves. */
  private readonly loops = new Set<number>();

  // For each statement.
  private readonly held: Uint8Array;
  private readonly supportedCounts: Int32Array;
  /** The links to a statement form a linked list, which starts here and goes on in `nextLinks`. */
  private readonly firstLinks: Int32Array;

  // For each link.
  private readonly sources: Int32Array;
  private readonly targets: Int32Array;
  private readonly nextLinks: Int32Array;

  /** Indexes a debate, unless that has been done. */
  static of(debate: Debate): IndexedDebate {
    return debate instanceof IndexedDebate ? debate : new IndexedDebate(debate);
  }

  private constructor({ statements, links }: Debate) {
    this.statements = statements;
    this.links = links;
    this.held = new Uint8Array(statements.length);
    this.supportedCounts = new Int32Array(statements.length);
    this.firstLinks = new Int32Array(statements.length).fill(NONE);
    this.sources = new Int32Array(links.length);
    this.targets = new Int32Array(links.length);
    this.nextLinks = new Int32Array(links.length);
    statements.forEach(({ id, held }, statement) => {
      this.indexes.set(id, statement);
      if (held) this.held[statement] = 1;
    });
    // From the last, since each goes to the head of its list.
    for (let link = links.length - 1; link >= 0; link--) this.addLink(link);
  }

  recordOf(id: string): StatementRecord {
    return at(this.statements, required(this.indexes, id));
  }

  /** In the order of the debate, with those from held statements. */
  linksTo(id: string): LinkRecord[] {
    const links: LinkRecord[] = [];
    for (let link = this.firstLinkTo(required(this.indexes, id)); link !== NONE; link = this.linkAfter(link))
      links.push(at(this.links, link));
    return links;
  }

  /** Those that count in its scores: a held statement bears on nothing. */
  countedLinksTo(id: string): LinkRecord[] {
    return this.linksTo(id).filter(({ fromId }) => !this.recordOf(fromId).held);
  }

  /** The statement that the link leaves. */
  sourceOf(link: number): number {
    return this.sources[link] ?? NONE;
  }

  /** The statement that the link bears on. */
  targetOf(link: number): number {
    return this.targets[link] ?? NONE;
  }

  isHeld(statement: number): boolean {
    return this.held[statement] === 1;
  }

  supportedCount(statement: number): number {
    return this.supportedCounts[statement] ?? 0;
  }

  firstLinkTo(statement: number): number {
    return this.firstLinks[statement] ?? NONE;
  }

  /** The next link to the same statement. */
  linkAfter(link: number): number {
    return this.nextLinks[link] ?? NONE;
  }

  /** How many arguments reach neither a belief nor anything outside the debate: `orphaned`, in half the memory. */
  countOrphans(): number {
    const isAnchored = new Uint8Array(this.statements.length);
    const anchored: number[] = [];
    const anchor = (statement: number): void => {
      if (isAnchored[statement] === 0) anchored.push(statement);
      isAnchored[statement] = 1;
    };
    this.statements.forEach(({ kind }, statement) => kind === 'BELIEF' && anchor(statement));
    this.targets.forEach((target, link) => target === NONE && anchor(this.sourceOf(link)));
    // An array's iterator also visits what is added on the way, which makes it the queue.
    for (const statement of anchored)
      for (let link = this.firstLinkTo(statement); link !== NONE; link = this.linkAfter(link))
        anchor(this.sourceOf(link));
    return this.statements.length - anchored.length;
  }

  /** Visits the strongly connected groups, each after everything that bears on it and is not held. */
  visitGroups(visit: (group: number[], isCycle: boolean) => void): void {
    const marks = new Array<number | undefined>(this.statements.length);
    // Reasons tend to follow their targets in a file. So a search from the end stays shallow, and reads memory in order.
    const lastToFirst = this.statements.map((_, statement) => statement).reverse();
    visitConnectedGroups(
      lastToFirst,
      (statement) => this.reasonsOf(statement),
      (group) => visit(group, group.length > 1 || this.bearsOnItself(at(group, 0))),
      { get: (statement) => marks[statement], set: (statement, mark) => (marks[statement] = mark) },
    );
  }

  private reasonsOf(statement: number): number[] {
    const reasons: number[] = [];
    for (let link = this.firstLinkTo(statement); link !== NONE; link = this.linkAfter(link))
      if (!this.isHeld(this.sourceOf(link))) reasons.push(this.sourceOf(link));
    return reasons;
  }

  /** Only a link that was made by hand leads from a statement to itself. */
  private bearsOnItself(statement: number): boolean {
    return this.loops.has(statement) && !this.isHeld(statement);
  }

  private addLink(link: number): void {
    const { fromId, toId, stance } = at(this.links, link);
    const source = (this.sources[link] = this.indexes.get(fromId) ?? NONE);
    const target = (this.targets[link] = this.indexes.get(toId) ?? NONE);
    if (source === NONE) return;
    // A link that leads outside still divides a PageRank.
    if (stance === 'SUPPORTS') this.supportedCounts[source] = this.supportedCount(source) + 1;
    if (target === NONE) return;
    if (source === target) this.loops.add(source);
    this.nextLinks[link] = this.firstLinkTo(target);
    this.firstLinks[target] = link;
  }
}
