import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { type Fields, SelectField } from '../parts/forms.js';
import { whole } from '../parts/words.js';
import { useMay } from '../session/session.js';

export const RATINGS = graphql(`
  fragment Ratings on Argument {
    id
    coherence
    linkage
    importance
    myRatings {
      coherence
      linkage
      importance
    }
  }
`);

const RATE = graphql(`
  mutation Rate($id: ID!, $coherence: Float, $linkage: Float, $importance: Float) {
    rateArgument(id: $id, coherence: $coherence, linkage: $linkage, importance: $importance) {
      id
    }
  }
`);

const STEPS = new Map([
  [90, 'Very (90)'],
  [70, 'Fairly (70)'],
  [50, 'Middling (50)'],
  [30, 'Not very (30)'],
  [10, 'Hardly at all (10)'],
]);

export function figureIn(field: Fields, name: string): number | null {
  return field(name) === '' ? null : Number(field(name));
}

interface RatingFieldProps {
  name: string;
  label: string;
  mine: number | null;
  /** What all ratings come to. */
  now: number;
}

export function RatingField({ name, label, mine, now }: RatingFieldProps): ReactNode {
  const figures = [...new Set([...STEPS.keys(), ...(mine === null ? [] : [mine])])].sort((a, b) => b - a);
  return (
    <SelectField
      name={name}
      label={label}
      hint={`It is now rated ${whole(now)} of 100.`}
      defaultValue={mine ?? ''}
      options={[
        ['', 'No rating of mine'],
        ...figures.map((each): [string, string] => [String(each), STEPS.get(each) ?? String(each)]),
      ]}
    />
  );
}

const QUESTIONS = [
  ['coherence', 'How sound is its logic?'],
  ['linkage', 'How directly does it bear on the point?'],
  ['importance', 'How important is it?'],
] as const;

export function RateDialog({
  argument,
  onClose,
}: Closable & { argument: ResultOf<typeof RATINGS> }): ReactNode {
  const [write, may] = [useWrite(), useMay()];
  const rate = (field: Fields): unknown =>
    write(RATE, {
      id: argument.id,
      ...Object.fromEntries(QUESTIONS.map(([name]) => [name, figureIn(field, name)])),
    });
  return (
    <FormDialog title="Rate this argument" submit="Save" onSubmit={rate} onClose={onClose}>
      {may.moderate && (
        <p className="muted">You are a moderator, so your rating overrules everyone else’s.</p>
      )}
      {QUESTIONS.map(([name, label]) => (
        <RatingField
          key={name}
          name={name}
          label={label}
          mine={argument.myRatings[name]}
          now={argument[name]}
        />
      ))}
    </FormDialog>
  );
}
