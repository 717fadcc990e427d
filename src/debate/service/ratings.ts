import { may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RatedFigure } from '../model/records.js';
import type { Rating } from '../store/opinions.js';

const FIGURES: RatedFigure[] = ['coherence', 'linkage', 'importance', 'quality'];

export type RatedFigures = Partial<Record<RatedFigure, number>>;

/** The viewer's ratings for the figures that are there. One that is there and undefined is withdrawn. */
export function ratingsBy(viewer: Viewer, subjectId: string, figures: RatedFigures): Rating[] {
  const binding = may(viewer, 'moderate') || undefined;
  return FIGURES.filter((figure) => figure in figures).map((figure) => ({
    subjectId,
    personId: viewer.id,
    figure,
    value: figures[figure],
    binding,
  }));
}

/** What is left of an input once its figures have become ratings. */
export function withoutFigures<Input extends object>(input: Input): Omit<Input, RatedFigure> {
  const { coherence, linkage, importance, quality, ...rest } = input as Input & RatedFigures;
  return rest;
}
