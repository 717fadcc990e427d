// Scores a whole debate in one sweep from the leaves up, and keeps only the figures. A vertex lives just while its group
// is scored, so the garbage collector never has to move it. `scoringSteps` gives the same figures, and keeps the vertices.

import { at } from '../../common/collections.js';
import { finish } from '../../common/steps.js';
import { type Figures, figuresOf } from './figures.js';
import { type IndexedDebate, NONE } from './indexed-debate.js';
import { type EvidenceFigures, type IntrinsicScoring, scoreIntrinsically } from './intrinsic-figures.js';
import { arrangeCycle, type Source, sourceOf, Vertex } from './network.js';
import { rankGroup, rankVertex } from './reason-rank.js';
import { solve, solveAcyclic } from './solver.js';
import { standingAt } from './standing.js';
import { strengthAt, type StrengthModel } from './strength.js';

/** Both lists are in the order of the statements. */
export interface Swept {
  figures: Figures[];
  evidence: (readonly EvidenceFigures[])[];
}

export function sweep(debate: IndexedDebate, now: Date, model?: StrengthModel): Swept {
  const { statements, links } = debate;
  const semantics = [strengthAt(now, model), standingAt(now)];
  const figures = new Array<Figures>(statements.length);
  const evidence = new Array<readonly EvidenceFigures[]>(statements.length);

  function vertexOf(statement: number): Vertex<IntrinsicScoring> {
    const vertex = new Vertex(scoreIntrinsically(at(statements, statement), now));
    vertex.supportedCount = debate.supportedCount(statement);
    return vertex;
  }

  function settled(statement: number, id: string): Source {
    const scores = at(figures, statement);
    return sourceOf(id, scores, scores, debate.supportedCount(statement));
  }

  /** Its reasons have their figures, apart from the members of its own cycle. */
  function addReasons(statement: number, vertex: Vertex, members?: ReadonlyMap<number, Vertex>): void {
    for (let link = debate.firstLinkTo(statement); link !== NONE; link = debate.linkAfter(link)) {
      const source = debate.sourceOf(link);
      if (debate.isHeld(source)) continue;
      const record = at(links, link);
      vertex.addReason(members?.get(source) ?? settled(source, record.fromId), record);
    }
    vertex.arrangeReasons();
  }

  function keep(statement: number, vertex: Vertex<IntrinsicScoring>): void {
    figures[statement] = figuresOf(vertex.given.intrinsic, vertex);
    evidence[statement] = vertex.given.evidence;
  }

  function scoreAcyclic(statement: number): void {
    const vertex = vertexOf(statement);
    if (debate.firstLinkTo(statement) !== NONE) addReasons(statement, vertex);
    solveAcyclic(vertex, semantics);
    rankVertex(vertex, now);
    keep(statement, vertex);
  }

  function scoreCycle(group: number[]): void {
    const members = new Map(group.map((statement) => [statement, vertexOf(statement)]));
    for (const [statement, vertex] of members) addReasons(statement, vertex, members);
    const cycle = [...members.values()];
    arrangeCycle(cycle);
    finish(solve([cycle], ...semantics));
    rankGroup(cycle, now);
    for (const [statement, vertex] of members) keep(statement, vertex);
  }

  debate.visitGroups((group, isCycle) => (isCycle ? scoreCycle(group) : scoreAcyclic(at(group, 0))));
  return { figures, evidence };
}
