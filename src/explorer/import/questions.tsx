// What a file leaves open, and what the user may want to say about it.

import type { ReactNode } from 'react';
import { CombinedError } from 'urql';
import { MODALITIES, type Modality } from '../class/modalities.js';
import { type Fields, Form, SelectField, TextField } from '../parts/forms.js';
import { Problem, wordsOf } from '../parts/states.js';
import { type Entry, kindOf, type Reading } from './files.js';

/** A refusal names the argument that would settle it. */
const CHOICES: { argument: keyof Reading; name: string; answer: Partial<Reading> }[] = [
  {
    argument: 'prerequisiteColumn',
    name: 'The first column is the prerequisite',
    answer: { prerequisiteColumn: 'FIRST' },
  },
  {
    argument: 'prerequisiteColumn',
    name: 'The second column is the prerequisite',
    answer: { prerequisiteColumn: 'SECOND' },
  },
  { argument: 'dateOrder', name: 'Days come first', answer: { dateOrder: 'DAY_FIRST' } },
  { argument: 'dateOrder', name: 'Months come first', answer: { dateOrder: 'MONTH_FIRST' } },
];

const ENCODINGS = {
  '': 'Work it out',
  'utf-8': 'Unicode (UTF-8)',
  'windows-1252': 'Western European',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  macintosh: 'Western European (old Mac)',
  cp932: 'Japanese',
  gb18030: 'Chinese',
};

/** The service also speaks to the command line and to programs. */
export function inUsersWords(message: string): string {
  return (
    message
      .replace(/\s*Give --[^\n]*/g, '')
      .replace(/,? or give --out-of, or the argument outOf/g, '')
      .replace(/^Results with no modality, recorded as (\w+):(\w+)/, (said, group: string, name: string) => {
        const kind = MODALITIES[`${group}_${name}`.toUpperCase() as Modality] as string | undefined;
        return kind ? `Results whose kind of test is taken to be “${kind}”` : said;
      })
      .replace(/^(Marks read as )demonstrated(.*)partial(.*)failed/, '$1shown$2partly shown$3not shown')
      .replace(/^Concepts:/, 'Topics:')
      // Only outside quotes and brackets, which hold the user's own words.
      .replace(/"[^"]*"|\([^)]*\)|\bconcept(s?)\b/g, (said, plural?: string) =>
        plural === undefined ? said : `topic${plural}`,
      )
      .replace('give the right encoding (--encoding)', 'choose its letters under “Settings”')
  );
}

function figureOf(text: string): number | undefined {
  return text === '' ? undefined : Number(text);
}

/** A refusal, with the means to answer it where it is a question. */
export function Question({
  error,
  onAnswer,
}: {
  error: unknown;
  onAnswer: (answer: Partial<Reading>) => void;
}): ReactNode {
  const message = wordsOf(error);
  const asks = (argument: string): boolean => message.includes(`the argument ${argument}`);
  const choices = CHOICES.filter(({ argument }) => asks(argument));
  if (asks('outOf'))
    return (
      <Form
        onSubmit={(field) => onAnswer({ outOf: Number(field('outOf')) })}
        buttons={<button className="primary">Go on</button>}
      >
        <p role="alert">
          The marks in this sheet are plain numbers, and it does not say what they are out of.
        </p>
        <TextField name="outOf" label="The marks are out of" type="number" step="any" min={0} required />
      </Form>
    );
  if (message.endsWith('another documentId.'))
    return (
      <Form
        onSubmit={(field) => onAnswer({ documentId: field('name') })}
        buttons={<button className="primary">Go on</button>}
      >
        <p role="alert">Someone else has imported a file of this name.</p>
        <TextField name="name" label="Another name for yours" required />
      </Form>
    );
  const needed =
    error instanceof CombinedError &&
    /^Importing (.*) needs the role/.exec(error.graphQLErrors[0]?.message ?? '')?.[1];
  if (needed)
    return (
      <Problem
        error={
          needed === 'a debate'
            ? 'This is a debate, which only a contributor may import. Ask an admin for that role.'
            : 'This has results or topics, which only a teacher may import. Ask an admin for that role.'
        }
      />
    );
  if (choices.length === 0)
    return (
      <>
        <Problem error={inUsersWords(message)} />
        <p>
          <button onClick={() => onAnswer({})}>Try again</button>
        </p>
      </>
    );
  return (
    <>
      <p role="alert">{inUsersWords(message)}</p>
      <p className="row">
        {choices.map(({ name, answer }) => (
          <button key={name} onClick={() => onAnswer(answer)}>
            {name}
          </button>
        ))}
      </p>
    </>
  );
}

export function ReadingForm({
  entry,
  onChange,
}: {
  entry: Entry;
  onChange: (reading: Partial<Reading>) => void;
}): ReactNode {
  const { reading, report } = entry;
  const hasMarks = report
    ? kindOf(report) === 'results'
    : reading.outOf !== undefined || reading.passMark !== undefined;
  function apply(field: Fields): void {
    const marks = {
      passMark: figureOf(field('passMark')),
      outOf: figureOf(field('outOf')),
      modality: field('modality') as Modality,
    };
    onChange({ documentId: field('name'), encoding: field('encoding') || undefined, ...(hasMarks && marks) });
  }
  return (
    <details>
      <summary>Settings</summary>
      <Form onSubmit={apply} buttons={<button>Preview again</button>}>
        <TextField
          name="name"
          label="Name"
          hint="Importing under the same name again updates what this file brought."
          defaultValue={reading.documentId}
          required
        />
        {hasMarks && (
          <>
            <div className="pair">
              <TextField
                name="passMark"
                label="Pass mark, %"
                type="number"
                step="any"
                placeholder="70"
                defaultValue={reading.passMark}
              />
              <TextField
                name="outOf"
                label="Plain numbers are out of"
                type="number"
                step="any"
                defaultValue={reading.outOf}
              />
            </div>
            <SelectField
              name="modality"
              label="Kind of test"
              options={MODALITIES}
              defaultValue={reading.modality}
            />
          </>
        )}
        <SelectField
          name="encoding"
          label="Letters"
          hint="Choose one if accents look wrong."
          options={ENCODINGS}
          defaultValue={reading.encoding}
        />
      </Form>
    </details>
  );
}
