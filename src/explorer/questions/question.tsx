import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf, useParameter } from '../addresses.js';
import { useLiveQuery, usePolling } from '../api/hooks.js';
import { DialogButton } from '../parts/dialog.js';
import { ExportDialog } from '../parts/export-dialog.js';
import { useLongText } from '../parts/long-text.js';
import { ActionMenu } from '../parts/menu.js';
import { Card, Loaded, Title, useDocumentTitle } from '../parts/states.js';
import { useSteadyOrder } from '../parts/steady-order.js';
import { dayOf, nameOf, shortened } from '../parts/words.js';
import { useMay, useSession } from '../session/session.js';
import { ReaderHint } from '../session/sign-in.js';
import { DecisionNote } from './decision.js';
import {
  AddOptionDialog,
  DecideDialog,
  DeleteDialog,
  ExistingOptionDialog,
  RewordDialog,
} from './dialogs.js';
import { QUESTION, type QuestionFields } from './fields.js';
import { OptionCard } from './option-card.js';
import { StateTag } from './state-tag.js';

const POLL_MS = 4_000;

function standingOf({ options, leader }: QuestionFields): string {
  const leading = options.find(({ id }) => id === leader?.id);
  if (leading) return `“${shortened(leading)}” leads.`;
  if (options.length === 0) return 'It has no options yet.';
  if (options.every(({ verdict }) => verdict.votes === 0))
    return 'No option leads yet. An option counts once someone has voted on one of its pros or cons.';
  return 'It is too close to call.';
}

function QuestionMenu({ question }: { question: QuestionFields }): ReactNode {
  const [may, { viewer }] = [useMay(), useSession()];
  const { id, viewerCanDecide, decisions } = question;
  // Rewording or deleting it would change what another person has decided.
  const mayReword = viewerCanDecide && (may.moderate || decisions.every(({ by }) => by?.id === viewer?.id));
  return (
    <ActionMenu
      label="Actions for this question"
      className="outlined"
      actions={[
        mayReword && { name: 'Edit…', dialog: (props) => <RewordDialog question={question} {...props} /> },
        viewerCanDecide && {
          name: 'Add a debate as an option…',
          dialog: (props) => <ExistingOptionDialog question={question} {...props} />,
        },
        {
          name: 'Export…',
          dialog: (props) => <ExportDialog id={id} name={question.text} isQuestion {...props} />,
        },
        mayReword && {
          name: 'Delete…',
          isApart: true,
          isDangerous: true,
          dialog: (props) => <DeleteDialog question={question} {...props} />,
        },
      ]}
    >
      Actions
    </ActionMenu>
  );
}

function QuestionOf({ question: given }: { question: QuestionFields }): ReactNode {
  // Options that stand alike come as they were written.
  const ranked = given.options.toSorted(
    (a, b) => b.verdict.standing - a.verdict.standing || a.createdAt.localeCompare(b.createdAt),
  );
  const question = { ...given, options: useSteadyOrder(ranked, (option) => option.id, 'last') };
  const { id, author, options, decisions, viewerCanDecide } = question;
  const [[text, more], may] = [useLongText(question.text, 220), useMay()];
  const [latest, ...earlier] = decisions;
  useDocumentTitle(question.text);
  return (
    <>
      <div className="heading">
        <div className="title">
          <h1 dir="auto" className={text.length > 280 ? 'text long' : 'text'}>
            {text}
          </h1>
          <div className="row actions">
            {viewerCanDecide && (
              <DialogButton
                className="primary"
                dialog={(props) => <DecideDialog question={question} {...props} />}
              >
                {latest ? 'Decide again' : 'Record a decision'}
              </DialogButton>
            )}
            <Link className="button" href={addressOf('/report', { question: id })}>
              Report
            </Link>
            <QuestionMenu question={question} />
          </div>
        </div>
        {more}
        <p className="facts">
          <StateTag state={question.state} />
          {author && <span>asked by {nameOf(author)}</span>}
          <span>{dayOf(question.createdAt)}</span>
        </p>
      </div>
      <ReaderHint />
      {latest && (
        <Card title="The decision" className={latest.stale ? 'attention' : ''}>
          <DecisionNote questionId={id} decision={latest} isLatest />
        </Card>
      )}
      <section aria-label="Options">
        <div className="title">
          <div>
            <h2>Options</h2>
            <p className="muted" aria-live="polite">
              {standingOf(question)}
            </p>
          </div>
          {may.contribute && (
            <DialogButton dialog={(props) => <AddOptionDialog question={question} {...props} />}>
              <Plus aria-hidden /> Add an option
            </DialogButton>
          )}
        </div>
        <ul className="options">
          {options.map((option) => (
            <OptionCard key={option.id} question={question} option={option} />
          ))}
        </ul>
      </section>
      {earlier.length > 0 && (
        <Card title="Earlier decisions">
          <ul className="lines">
            {earlier.map((decision) => (
              <li key={decision.id}>
                <DecisionNote questionId={id} decision={decision} />
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

export function Question(): ReactNode {
  const id = useParameter('id');
  const result = useLiveQuery(QUESTION, { id }, { pause: id === '' });
  usePolling(POLL_MS);
  const missing = <Title>There is no such question</Title>;
  if (id === '') return missing;
  return (
    <Loaded result={result}>
      {({ debateQuestion }) => (debateQuestion ? <QuestionOf key={id} question={debateQuestion} /> : missing)}
    </Loaded>
  );
}
