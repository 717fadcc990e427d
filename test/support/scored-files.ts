import { scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { lazyScoredJson } from '../../src/formats/reasongraph/write.js';
import { readWholeDebate } from '../../src/import-export/core/whole-debate.js';

export async function scoreFile(content: string, documentId: string, now: Date) {
  const debate = await readWholeDebate(content, documentId, now);
  return { ...debate, scores: scoreDebate(debate, now), now };
}

export function asScoredJson(debate) {
  const file = lazyScoredJson(debate);
  return { ...file, statements: [...file.statements], links: [...file.links] };
}
