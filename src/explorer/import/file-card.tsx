import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf, debateAddress, pupilAddress, questionAddress } from '../addresses.js';
import { Card } from '../parts/states.js';
import { counted, shortened } from '../parts/words.js';
import { type Entry, type Importer, isDrastic, type Kind, kindOf, type Report } from './files.js';
import { inUsersWords, Question, ReadingForm } from './questions.js';

const FORMAT_NAMES: Record<string, string | undefined> = {
  kialo: 'A Kialo discussion',
  argdown: 'A debate in Argdown',
  aif: 'A debate in AIF',
  reasongraph: 'A Reasongraph export',
  markbook: 'A markbook',
  events: 'A list of results',
  'edge-list': 'A list of prerequisites',
};

const UNITS: Record<Kind, [one: string, many?: string]> = {
  debate: ['statement'],
  results: ['result'],
  topics: ['topic or link', 'topics and links'],
};

const MOST_LISTED = 40;
const MOST_REWORDED = 10;

function countsOf(report: Report): string {
  const { created, updated, removed, unchanged } = report;
  const parts = Object.entries({ new: created, changed: updated, removed, 'the same as before': unchanged });
  const said = parts.flatMap(([name, count]) => (count > 0 ? `${count.toLocaleString('en')} ${name}` : []));
  const total = counted(created + updated + unchanged, ...UNITS[kindOf(report)]);
  return updated + removed + unchanged === 0 ? `${total}.` : `${total}: ${said.join(', ')}.`;
}

function Warnings({ report }: { report: Report }): ReactNode {
  const { removed, reworded, documentId } = report;
  return (
    <>
      {removed > 0 && (
        <p className="warning">
          This {kindOf(report) === 'results' ? 'retracts' : 'removes'}{' '}
          {counted(removed, ...UNITS[kindOf(report)])} that an earlier “{documentId}” brought
          {kindOf(report) === 'debate' && ', with any votes, for good'}. If this is another debate or class,
          give it another name under “Settings”.
        </p>
      )}
      {reworded.length > 0 && (
        <div className="warning stack">
          <p>
            This changes {counted(reworded.length, 'statement')} that others have voted on or replied to.
            Their votes and replies would stay under the new words.
          </p>
          <ul>
            {reworded.slice(0, MOST_REWORDED).map(({ statementId, before, after, stanceChanged }) => (
              <li key={statementId}>
                “{shortened({ text: before }, 200)}”{' '}
                {before !== after && `becomes “${shortened({ text: after }, 200)}”`}
                {stanceChanged && <b> {before !== after && 'and '}changes sides</b>}
              </li>
            ))}
            {reworded.length > MOST_REWORDED && <li>and {reworded.length - MOST_REWORDED} more</li>}
          </ul>
        </div>
      )}
    </>
  );
}

function Links({ report }: { report: Report }): ReactNode {
  const { documentId, questions, beliefs } = report;
  const kind = kindOf(report);
  if (kind !== 'debate')
    return (
      <p>
        <Link className="button primary" href={kind === 'results' ? '/class' : pupilAddress()}>
          {kind === 'results' ? 'Open the class' : 'See the topics'}
        </Link>
      </p>
    );
  return (
    <ul className="lines">
      {[
        ...questions.map(({ id, text }) => ({ href: questionAddress(id), text })),
        ...beliefs.nodes.map(({ id, text }) => ({ href: debateAddress(id), text })),
      ].map(({ href, text }) => (
        <li key={href}>
          <Link className="headline" href={href}>
            {shortened({ text }, 160)}
          </Link>
        </li>
      ))}
      {beliefs.totalCount > beliefs.nodes.length && (
        <li>
          <Link href={addressOf('/', { document: documentId, order: 'MOST_ARGUED' })}>
            All {counted(beliefs.totalCount, 'debate')} of this file
          </Link>
        </li>
      )}
    </ul>
  );
}

function Preview({ report }: { report: Report }): ReactNode {
  const { newPersonIds: people, notes } = report;
  return (
    <>
      <Warnings report={report} />
      {people.length > 0 && (
        <p>
          <b>{counted(people.length, 'new person', 'new people')}:</b>{' '}
          {people.slice(0, MOST_LISTED).join('; ')}
          {people.length > MOST_LISTED && `; and ${people.length - MOST_LISTED} more`}
        </p>
      )}
      <ul className="muted notes">
        {/* The new people have a line of their own. */}
        {notes
          .filter((note) => !note.startsWith('New people ('))
          .map((note) => (
            <li key={note}>{inUsersWords(note)}</li>
          ))}
      </ul>
    </>
  );
}

export function FileCard({ entry, importer }: { entry: Entry; importer: Importer }): ReactNode {
  const { file, stage, report, error } = entry;
  const isBusy = stage === 'reading' || stage === 'importing';
  const dismiss = (
    <button className="quiet" aria-label={`Dismiss ${file.name}`} onClick={() => importer.dismiss(entry)}>
      <X aria-hidden />
    </button>
  );
  return (
    <Card title={file.name} className="stack" actions={stage !== 'importing' && dismiss} isBusy={isBusy}>
      <p role="status">
        {isBusy && (stage === 'reading' ? 'Reading…' : 'Importing…')}
        {!isBusy && report && (
          <>
            <b>{stage === 'imported' ? 'Imported' : (FORMAT_NAMES[report.format] ?? 'A list of topics')}</b>,
            with {countsOf(report)}
          </>
        )}
      </p>
      {stage === 'imported' && report && <Links report={report} />}
      {stage === 'previewed' && (
        <>
          {report ? (
            <Preview report={report} />
          ) : (
            <Question error={error} onAnswer={(answer) => importer.reread(entry, answer)} />
          )}
          <ReadingForm entry={entry} onChange={(reading) => importer.reread(entry, reading)} />
          {report && (
            <p>
              <button
                className={isDrastic(report) ? 'danger' : 'primary'}
                onClick={() => importer.importAll([entry])}
              >
                {isDrastic(report) ? 'Import anyway' : 'Import'}
              </button>
            </p>
          )}
        </>
      )}
    </Card>
  );
}
