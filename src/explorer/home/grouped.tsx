import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf, questionAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { Card, Loaded } from '../parts/states.js';
import { counted, shortened } from '../parts/words.js';
import { StateTag } from '../questions/state-tag.js';
import { useMay } from '../session/session.js';
import { BeliefRows, LISTED } from './belief-row.js';

const ASKED = graphql(`
  fragment Asked on DebateQuestion {
    id
    text
    state
    leader {
      text
      title
    }
    options {
      id
    }
    decisions(first: 1) {
      chosen {
        text
        title
      }
    }
  }
`);

const HOME = graphql(
  `
    query Home($questions: String, $written: String, $files: String) {
      stale: debateQuestions(state: STALE, first: 50) {
        nodes {
          ...Asked
        }
      }
      debateQuestions(first: 10, after: $questions) {
        pageInfo {
          ...Page
        }
        nodes {
          ...Asked
        }
      }
      beliefs(imported: false, after: $written) {
        pageInfo {
          ...Page
        }
        nodes {
          ...Listed
        }
      }
      debateDocuments(first: 10, after: $files) {
        pageInfo {
          ...Page
        }
        nodes {
          id
          beliefCount
          leadingBeliefs {
            ...Listed
          }
        }
      }
    }
  `,
  [ASKED, LISTED, PAGE],
);

type Question = ResultOf<typeof ASKED>;

function outcomeOf({ state, leader, options, decisions: [decision] }: Question): string {
  if (state === 'OPEN')
    return leader ? `“${shortened(leader, 80)}” leads` : counted(options.length, 'option');
  return decision?.chosen ? `Chosen: “${shortened(decision.chosen, 80)}”` : 'No option is chosen';
}

function QuestionRows({ questions }: { questions: readonly Question[] }): ReactNode {
  return (
    <ul className="lines">
      {questions.map((question) => (
        <li key={question.id} className="line">
          <div>
            <Link className="headline" href={questionAddress(question.id)} dir="auto">
              {shortened(question, 200)}
            </Link>
            <p className="facts">{outcomeOf(question)}</p>
          </div>
          <StateTag state={question.state} />
        </li>
      ))}
    </ul>
  );
}

function Welcome(): ReactNode {
  const may = useMay();
  return (
    <Card title="Nothing here yet" className="stack">
      <p>
        A <b>debate</b> weighs the pros and cons of one claim. A <b>question</b> compares several options, and
        records what you decide.
      </p>
      {may.contribute && <p>Start one above, or import a Kialo, Argdown or AIF file.</p>}
      {may.administer && (
        <p>
          Then <Link href="/members">invite your team</Link>.
        </p>
      )}
      {may.teach && (
        <p>
          To follow a class, <Link href="/import">import its markbook</Link>.
        </p>
      )}
    </Card>
  );
}

function Sections({ stale, debateQuestions, beliefs, debateDocuments }: ResultOf<typeof HOME>): ReactNode {
  const questions = debateQuestions.nodes.filter(({ id }) => !stale.nodes.some((each) => each.id === id));
  if ([debateQuestions, beliefs, debateDocuments].every(({ nodes }) => nodes.length === 0))
    return <Welcome />;
  return (
    <>
      {stale.nodes.length > 0 && (
        <Card title="Decisions that need another look" className="attention">
          <QuestionRows questions={stale.nodes} />
        </Card>
      )}
      {(questions.length > 0 || debateQuestions.pageInfo.hasNextPage) && (
        <Card title="Questions">
          <QuestionRows questions={questions} />
          <Pager name="questions" {...debateQuestions.pageInfo} />
        </Card>
      )}
      {beliefs.nodes.length > 0 && (
        <Card title="Started here">
          <BeliefRows beliefs={beliefs.nodes} />
          <Pager name="written" {...beliefs.pageInfo} />
        </Card>
      )}
      {debateDocuments.nodes.map(({ id, beliefCount, leadingBeliefs }) => (
        <section key={id} className="card" aria-label={`From ${id}`}>
          <h2 className="file">
            <FileText aria-hidden /> {id}
          </h2>
          <BeliefRows beliefs={leadingBeliefs} />
          {beliefCount > leadingBeliefs.length && (
            <Link href={addressOf('/', { document: id, order: 'MOST_ARGUED' })}>
              All {counted(beliefCount, 'debate')} of this file
            </Link>
          )}
        </section>
      ))}
      <Pager name="files" {...debateDocuments.pageInfo} />
    </>
  );
}

/** Questions, then what was written here, then each file with its most argued beliefs. */
export function Grouped(): ReactNode {
  const cursors = {
    questions: useCursor('questions'),
    written: useCursor('written'),
    files: useCursor('files'),
  };
  return (
    <Loaded result={useLiveQuery(HOME, cursors, { keepsLast: true })}>
      {(data) => <Sections {...data} />}
    </Loaded>
  );
}
