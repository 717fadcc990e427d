import { graphql, type ResultOf } from '../api/graphql.js';

export const REQUIREMENT = graphql(`
  fragment Needed on Requirement {
    minLevel
    minConfidence
    concept {
      id
      name
    }
  }
`);

export type Requirement = ResultOf<typeof REQUIREMENT>;

/** The service's levels by the grid's marks, the highest first. A partial result is verified too. */
export const LEAST_MARKS: Record<Requirement['minLevel'], string> = {
  VERIFIED: 'Shown or partly shown',
  INFERRED: 'Inferred',
  CONTESTED: 'Mixed',
  UNTESTED: 'No result',
};

export function demandOf({ minLevel, minConfidence }: Requirement): string {
  const mark = LEAST_MARKS[minLevel];
  const level = minLevel === 'VERIFIED' ? mark : `${mark} or better`;
  return minConfidence === null ? level : `${level}, with evidence of ${minConfidence} or more`;
}
