import { z } from 'zod';
import { LIMITS } from '../../common/limits.js';
import type { TextAnalysis } from '../../text-analysis/core/analysis.js';
import { readThreeMind } from '../../text-analysis/service/three-mind.js';
import { ask } from '../backend.js';
import { brief, defineTool, READS, rounded, usersText } from '../tool.js';

const MOST_TENSIONS = 10;

const SCAN = `query ($text: String!) {
  threeMind(text: $text) {
    factual felt wise blackFlag nudge lineCount tensionCount
    tensions(first: ${MOST_TENSIONS}) { number text factual felt nudge }
  }
}`;

const scale = (meaning: string): z.ZodNumber => z.number().describe(`${meaning} From 0 to 10.`);

export const scanText = defineTool({
  title: 'Scan a text',
  description:
    'Scores how factual and how felt an English text sounds, and lists the sentences that lean far to one side. Factual ' +
    'is a style, and says nothing of truth. Nothing is stored.',
  annotations: READS,
  input: z.strictObject({
    text: z.string().max(LIMITS.scanCharacters).describe('Plain text or Markdown, in English.'),
  }),
  output: z.object({
    factual: scale('Claims, evidence and measurements.'),
    felt: scale('Weight, care and stakes.'),
    wise: scale('The lesser of the two.'),
    blackFlag: z
      .boolean()
      .describe('Very factual and a little felt. It asks for a look, and a sincere text can raise it.'),
    nudge: z.string().describe('One line of advice for the writer.'),
    sentenceCount: z.number(),
    tensionCount: z.number(),
    tensions: z
      .array(
        z.object({
          line: z.number(),
          text: usersText('The sentence.'),
          factual: scale('Of this sentence.'),
          felt: scale('Of this sentence.'),
          nudge: z.string().nullable(),
        }),
      )
      .describe(`The ${MOST_TENSIONS} sentences that lean farthest.`),
  }),
  advice: {
    UNAVAILABLE: 'The language model is off or cannot be loaded. Tell your user, and go on without a scan.',
  },
  async run({ text }, backend) {
    const { factual, felt, wise, blackFlag, nudge, lineCount, tensionCount, tensions } = backend.embedder
      ? await readThreeMind(backend.embedder, { text })
      : (await ask<{ threeMind: TextAnalysis }>(backend, SCAN, { text })).threeMind;
    return {
      factual: rounded(factual),
      felt: rounded(felt),
      wise: rounded(wise),
      blackFlag,
      nudge,
      sentenceCount: lineCount,
      tensionCount,
      tensions: tensions.slice(0, MOST_TENSIONS).map((line) => ({
        line: line.number,
        text: brief(line.text),
        factual: rounded(10 * line.factual),
        felt: rounded(10 * line.felt),
        nudge: line.nudge ?? null,
      })),
    };
  },
});
