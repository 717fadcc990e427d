import { byId, lazyMap, required } from '../../common/collections.js';
import type { ConceptRecord } from '../../concepts/core/records.js';
import type { Debate, PersonRecord } from '../../debate/model/records.js';
import { breakdownOf } from '../../debate/scoring/breakdown.js';
import { effectOn, type Figures } from '../../debate/scoring/figures.js';
import { healthOf } from '../../debate/scoring/health.js';
import { IndexedDebate } from '../../debate/scoring/indexed-debate.js';
import { interpret, levelOf } from '../../debate/scoring/interpretation.js';
import type { Scores } from '../../debate/scoring/score-debate.js';
import type { WholeQuestion } from '../../decisions/core/findings.js';
import { FORMAT_NAME, FORMAT_VERSION } from './read.js';

export interface ScoredDebate extends Debate {
  questions: WholeQuestion[];
  /** The beliefs that get a report of their own. By default those that are no option of a question. */
  reportedIds?: string[];
  people: PersonRecord[];
  concepts: ConceptRecord[];
  scores: Scores;
  now: Date;
}

/** Not a spread: V8 gives each such copy hidden classes of its own, up to 4 KB that only a full collection frees. */
function merged(...parts: (object | undefined)[]): object {
  return Object.assign({}, ...parts) as object;
}

/**
 * Reasongraph JSON, with the scores added under their GraphQL names. Its two long lists are made as they are read.
 * A caller that has indexed the same debate can pass that.
 */
export function lazyScoredJson(
  { statements, links, questions, people, concepts, scores, now }: ScoredDebate,
  additions?: ReadonlyMap<string, object>,
  indexed = IndexedDebate.of({ statements, links }),
): Record<'statements' | 'links', Iterable<object>> & Record<string, unknown> {
  const figuresOf = (id: string): Figures => required(scores, id).figures;
  const scoresOf = (id: string): object => {
    const figures = figuresOf(id);
    const { standing, strength, circular, converged } = figures;
    if (figures.kind === 'BELIEF') {
      const { conclusionScore } = figures;
      const reasons = indexed.countedLinksTo(id).map(({ fromId, stance }) => ({
        stance,
        node: figuresOf(fromId),
      }));
      const [interpretation, breakdown] = [interpret(conclusionScore), breakdownOf(reasons, now)];
      // With no summary, which quotes statements: a file that people edit should have each text once.
      const verdict = { standing, level: levelOf(figures) ?? null };
      return { standing, verdict, conclusionScore, strength, circular, converged, interpretation, breakdown };
    }
    const {
      reasonRank,
      weightedScore,
      lifecycle,
      evidenceSupport,
      resistance,
      networkPosition,
      expertConsensus,
    } = figures;
    const factors = { evidenceSupport, resistance, networkPosition, expertConsensus };
    return {
      standing,
      backers: figures.backers,
      reasonRank,
      weightedScore,
      lifecycle,
      strength,
      circular,
      converged,
      factors,
      health: healthOf(figures, now),
    };
  };
  return {
    format: FORMAT_NAME,
    version: FORMAT_VERSION,
    statements: lazyMap(statements, (statement) => {
      const evidenceFigures = byId(required(scores, statement.id).evidence);
      const evidence = statement.evidence?.map((item) => {
        // Its quality stays the one that was given, so that the file can be read back.
        const { verified, disputed, credibility, repeated } = required(evidenceFigures, item.id);
        return { ...item, verified, disputed, credibility, repeated };
      });
      return merged(statement, { evidence }, scoresOf(statement.id), additions?.get(statement.id));
    }),
    links: lazyMap(links, (link) => {
      const target = figuresOf(link.toId);
      return target.kind === 'BELIEF'
        ? merged(
            link,
            effectOn(target, figuresOf(link.fromId), link.stance, indexed.recordOf(link.fromId).held),
          )
        : link;
    }),
    questions: questions.length > 0 ? questions : undefined,
    people: people.length > 0 ? people : undefined,
    concepts: concepts.length > 0 ? concepts : undefined,
  };
}
