import { type ReactNode, useState } from 'react';
import { graphql } from '../api/graphql.js';
import { useLiveQuery, useRetrySafeId, useWholeList, useWrite } from '../api/hooks.js';
import { type Closable, DialogButton, FormDialog, Sheet } from '../parts/dialog.js';
import { Choice, Choices, type Fields, instantOn, SelectField, TextField, today } from '../parts/forms.js';
import { PAGE } from '../parts/paging.js';
import { Loaded, Muted } from '../parts/states.js';
import { TopicPicker } from '../parts/topic-picker.js';
import { dayOf, nameOf, topicName } from '../parts/words.js';
import { useMay, useSession } from '../session/session.js';
import { MARKED, MarkIcon, markOf, MARKS } from './marks.js';
import { MODALITIES, type Modality } from './modalities.js';
import { PupilList, useLearners } from './pupil-list.js';

const TRUST = graphql(
  `
    query CellTrust($personId: ID!, $conceptId: ID!) {
      person(id: $personId) {
        trust(conceptId: $conceptId, model: PROPORTIONAL) {
          ...Marked
        }
      }
    }
  `,
  [MARKED],
);

const RESULTS = graphql(
  `
    query CellResults($personId: ID!, $conceptId: ID!, $after: String) {
      person(id: $personId) {
        trust(conceptId: $conceptId, model: PROPORTIONAL) {
          events(first: 200, after: $after) {
            pageInfo {
              ...Page
            }
            nodes {
              id
              result
              modality
              timestamp
              context
              concept {
                id
                name
              }
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

const RECORD = graphql(`
  mutation Record($input: VerificationInput!) {
    recordVerifications(inputs: [$input]) {
      id
    }
  }
`);
const RETRACT = graphql(`
  mutation Retract($id: ID!, $reason: RetractionReason!) {
    retractVerification(id: $id, reason: $reason) {
      id
    }
  }
`);
const ASSESS = graphql(`
  mutation Assess($conceptId: ID!, $confidence: Float!) {
    assessSelf(conceptId: $conceptId, confidence: $confidence) {
      level
    }
  }
`);

const RESULT_NAMES = { DEMONSTRATED: 'Shown', PARTIAL: 'Partly', FAILED: 'Not shown' };
const REASONS = {
  DATA_CORRECTION: 'It was recorded wrongly',
  DUPLICATE: 'It was recorded twice',
  IDENTITY_MIXUP: 'It was someone else’s',
  FRAUDULENT: 'It was faked',
  CONSENT_ERASURE: 'They have withdrawn consent',
};

export interface Pair {
  person: { id: string; name: string | null };
  topic: { id: string; name: string };
}

/** It asks for the pupil and the topic where they are not given. */
export function NewResultDialog({ person, topic, onClose }: Partial<Pair> & Closable): ReactNode {
  const [write, withId] = [useWrite(), useRetrySafeId()];
  const learners = useLearners(person !== undefined);
  function record(field: Fields): unknown {
    const [personId, conceptId] = [
      person?.id ?? learners.idOf(field('pupil')),
      topic?.id ?? field('conceptId'),
    ];
    if (!personId) return 'Name the pupil first.';
    if (!conceptId) return 'Choose a topic first. If it is not there, add it with “New topic”.';
    const input = withId({
      personId,
      conceptId,
      result: field('result') as keyof typeof RESULT_NAMES,
      modality: field('modality') as Modality,
      timestamp: instantOn(field('day')),
      context: field('note') || null,
    });
    return write(RECORD, { input });
  }
  return (
    <FormDialog title="Add a result" submit="Add" onSubmit={record} onClose={onClose}>
      {!person && (
        <>
          <TextField
            name="pupil"
            label="Pupil"
            hint="A new name makes a new pupil."
            list="pupils"
            autoComplete="off"
          />
          <PupilList id="pupils" names={learners.names} />
        </>
      )}
      {!topic && <TopicPicker label="Topic" />}
      <Choices legend="How did it go?">
        <div className="row">
          {Object.entries(RESULT_NAMES).map(([result, name], place) => (
            <Choice
              key={result}
              type="radio"
              name="result"
              value={result}
              label={name}
              defaultChecked={place === 0}
            />
          ))}
        </div>
      </Choices>
      <SelectField name="modality" label="Kind of test" options={MODALITIES} />
      <div className="pair">
        <TextField name="day" label="Date" type="date" max={today()} defaultValue={today()} />
        <TextField name="note" label="Note (optional)" />
      </div>
    </FormDialog>
  );
}

function RetractDialog({ id, onClose }: Closable & { id: string }): ReactNode {
  const write = useWrite();
  const retract = (field: Fields): unknown =>
    write(RETRACT, { id, reason: field('reason') as keyof typeof REASONS });
  return (
    <FormDialog
      title="Retract this result?"
      submit="Retract"
      isDangerous
      onSubmit={retract}
      onClose={onClose}
    >
      <SelectField
        name="reason"
        label="Why?"
        hint="It stays on record, and no longer counts."
        options={REASONS}
      />
    </FormDialog>
  );
}

function SelfAssessment({ conceptId }: { conceptId: string }): ReactNode {
  const [write, [isSaved, setSaved]] = [useWrite(), useState(false)];
  const assess = (field: Fields): unknown =>
    write(ASSESS, { conceptId, confidence: Number(field('confidence')) }).then(() => setSaved(true));
  const options: [string, string][] = [
    ['0.9', 'Very sure'],
    ['0.6', 'Fairly sure'],
    ['0.3', 'Unsure'],
    ['0', 'Not at all'],
  ];
  return (
    <>
      <DialogButton
        dialog={(props) => (
          <FormDialog title="Your own view" submit="Save" onSubmit={assess} {...props}>
            <SelectField
              name="confidence"
              label="How sure are you of this topic?"
              hint="This never counts as a result."
              options={options}
            />
          </FormDialog>
        )}
      >
        Give your own view…
      </DialogButton>
      <span role="status" className="muted">
        {isSaved && 'Your view is saved.'}
      </span>
    </>
  );
}

/** One person's results on one topic. */
export function ResultsDialog({ person, topic, onClose }: Pair & Closable): ReactNode {
  const [variables, may, { viewer }] = [{ personId: person.id, conceptId: topic.id }, useMay(), useSession()];
  const trust = useLiveQuery(TRUST, variables).data?.person?.trust;
  const results = useWholeList(RESULTS, variables, (data) => data.person?.trust?.events);
  const isSelf = person.id === viewer?.id;
  // Nobody records or retracts their own results.
  const mayRecord = may.teach && !isSelf;
  return (
    <Sheet title={`${nameOf(person)}: ${topicName(topic)}`} onClose={onClose}>
      <div className="stack">
        {trust && (
          <div role="status">
            <p className="row">
              <MarkIcon mark={markOf(trust)} /> <b>{MARKS[markOf(trust)].name}</b>
            </p>
            <Muted>
              {MARKS[markOf(trust)].meaning}{' '}
              {trust.decayedConfidence > 0 &&
                `The evidence weighs ${trust.decayedConfidence.toFixed(2)} of 1. That is no mark: one quiz gives 0.30 at most, harder work gives more, and it fades with time.`}
            </Muted>
          </div>
        )}
        <Loaded result={results}>
          {(events) => (
            <ul className="lines" aria-label="Results">
              {events.map(({ id, result, modality, timestamp, context, concept }) => (
                <li key={id} className="line">
                  <div>
                    <b>{RESULT_NAMES[result]}</b> {concept.id !== topic.id && `on ${concept.name}`}
                    <p className="facts">
                      <span>{dayOf(timestamp)}</span> <span>{MODALITIES[modality]}</span>{' '}
                      {context && <span>{context}</span>}
                    </p>
                  </div>
                  {mayRecord && concept.id === topic.id && (
                    <DialogButton dialog={(props) => <RetractDialog id={id} {...props} />}>
                      Retract…
                    </DialogButton>
                  )}
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <div className="row buttons">
          {mayRecord && (
            <DialogButton
              className="primary"
              dialog={(props) => <NewResultDialog {...{ person, topic }} {...props} />}
            >
              Add a result…
            </DialogButton>
          )}
          <button onClick={onClose}>Close</button>
          {isSelf && <SelfAssessment conceptId={topic.id} />}
        </div>
      </div>
    </Sheet>
  );
}
