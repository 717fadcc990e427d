import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Link } from 'wouter';
import { debateAddress, questionAddress, useParameter } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { download } from '../parts/download.js';
import { Loaded, Title, useDocumentTitle } from '../parts/states.js';

const REPORT = graphql(`
  query Report($id: ID!, $isQuestion: Boolean!, $isPast: Boolean!) {
    belief(id: $id) @skip(if: $isQuestion) {
      text
      report
    }
    debateQuestion(id: $id) @include(if: $isQuestion) {
      text
      report @skip(if: $isPast)
      decisions(first: 200) @include(if: $isPast) {
        id
        report
      }
    }
  }
`);

function Sheet({ title, report, back }: { title: string; report: string; back: string }): ReactNode {
  useDocumentTitle(title);
  return (
    <>
      <p className="row spread unprinted">
        <Link href={back}>← Back</Link>
        <span className="row">
          <button onClick={() => download(title, 'md', report)}>Download</button>
          <button className="primary" onClick={() => print()}>
            <Printer aria-hidden /> Print
          </button>
        </span>
      </p>
      <article className="card report">
        <Markdown remarkPlugins={[remarkGfm]} disallowedElements={['img']}>
          {report}
        </Markdown>
      </article>
    </>
  );
}

export function Report(): ReactNode {
  const [beliefId, questionId, decisionId] = [
    useParameter('belief'),
    useParameter('question'),
    useParameter('decision'),
  ];
  const id = questionId || beliefId;
  const result = useLiveQuery(
    REPORT,
    { id, isQuestion: questionId !== '', isPast: decisionId !== '' },
    { pause: !id },
  );
  const missing = <Title>There is no such report</Title>;
  if (!id) return missing;
  return (
    <Loaded result={result}>
      {({ belief, debateQuestion: question }) => {
        const subject = question ?? belief;
        const report = question?.decisions?.find((each) => each.id === decisionId)?.report ?? subject?.report;
        if (!subject || !report) return !result.error && missing;
        return (
          <Sheet
            title={subject.text}
            report={report}
            back={question ? questionAddress(id) : debateAddress(id)}
          />
        );
      }}
    </Loaded>
  );
}
