// A checklist is what the API calls a bundle of concepts.

import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { pupilAddress, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { DialogButton } from '../parts/dialog.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { Card, Loaded, Muted, Title } from '../parts/states.js';
import { nameOf, topicName } from '../parts/words.js';
import { useMay, useSession } from '../session/session.js';
import { ChecklistDialog } from './checklist-dialogs.js';
import { demandOf, REQUIREMENT, type Requirement } from './requirements.js';

const CHECKLIST = graphql(
  `
    query Checklist($name: String!) {
      conceptBundle(name: $name) {
        required {
          ...Needed
        }
      }
    }
  `,
  [REQUIREMENT],
);

// The model is the grid's, so that the two agree.
const CHECKED = graphql(`
  fragment Checked on Person {
    id
    name
    readiness(bundle: $name, model: PROPORTIONAL) {
      ready
      gates {
        passed
        concept {
          id
          name
        }
      }
    }
  }
`);

const CLASS_READINESS = graphql(
  `
    query ClassReadiness($name: String!, $after: String) {
      learners(first: 40, after: $after) {
        pageInfo {
          ...Page
        }
        nodes {
          ...Checked
        }
      }
    }
  `,
  [PAGE, CHECKED],
);

const OWN_READINESS = graphql(
  `
    query OwnReadiness($name: String!) {
      currentPerson {
        ...Checked
      }
    }
  `,
  [CHECKED],
);

function PupilLine({ pupil, label }: { pupil: ResultOf<typeof CHECKED>; label: string }): ReactNode {
  if (!pupil.readiness) return null;
  const { ready, gates } = pupil.readiness;
  const missing = gates.filter(({ passed }) => !passed).map(({ concept }) => topicName(concept));
  return (
    <li className="line">
      <div>
        <Link href={pupilAddress(pupil.id)}>{label}</Link>
        {!ready && <Muted>Still to show: {missing.join(', ')}</Muted>}
      </div>
      <span className={`tag state ${ready ? 'GREEN' : 'YELLOW'}`}>{ready ? 'Ready' : 'Not yet'}</span>
    </li>
  );
}

function ClassReadiness({ name }: { name: string }): ReactNode {
  const result = useLiveQuery(CLASS_READINESS, { name, after: useCursor() });
  return (
    <Card title="Who is ready">
      <Loaded result={result}>
        {({ learners }) =>
          learners && (
            <>
              <ul className="lines">
                {learners.nodes.length === 0 && <li className="muted">Nobody has a result yet.</li>}
                {learners.nodes.map((pupil) => (
                  <PupilLine key={pupil.id} pupil={pupil} label={nameOf(pupil)} />
                ))}
              </ul>
              <Pager {...learners.pageInfo} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

function OwnReadiness({ name }: { name: string }): ReactNode {
  return (
    <Card title="Are you ready?">
      <Loaded result={useLiveQuery(OWN_READINESS, { name })}>
        {({ currentPerson }) => (
          <ul className="lines">
            {currentPerson && <PupilLine pupil={currentPerson} label="Your learning" />}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

function Requirements({ required }: { required: readonly Requirement[] }): ReactNode {
  return (
    <Card title="What it needs">
      <ul className="lines">
        {required.map((each) => (
          <li key={each.concept.id}>
            <Link href={pupilAddress(undefined, each.concept.id)}>{topicName(each.concept)}</Link>
            <Muted>{demandOf(each)}</Muted>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Checklist({ name }: { name: string }): ReactNode {
  const [{ teach }, { viewer }] = [useMay(), useSession()];
  const result = useLiveQuery(CHECKLIST, { name });
  const required = result.data?.conceptBundle?.required;
  const editing = teach && result.data && (
    <DialogButton
      className={required ? undefined : 'primary'}
      dialog={(props) => <ChecklistDialog name={name} required={required ?? []} {...props} />}
    >
      {required ? 'Change its topics' : 'Choose its topics'}
    </DialogButton>
  );
  function readiness(): ReactNode {
    if (teach) return <ClassReadiness name={name} />;
    return viewer ? <OwnReadiness name={name} /> : <p className="hint">Sign in to see if you are ready.</p>;
  }
  return (
    <>
      <Title actions={editing}>{`Checklist: ${name}`}</Title>
      <Loaded result={result}>
        {() =>
          required ? (
            <div className="halves">
              <Requirements required={required} />
              {readiness()}
            </div>
          ) : (
            <p className="lede">
              No checklist has this name. Capital letters count. {teach && 'Choose its topics to start it.'}
            </p>
          )
        }
      </Loaded>
    </>
  );
}

export function ChecklistPage(): ReactNode {
  const name = useParameter('name');
  return <Checklist key={name} name={name} />;
}
