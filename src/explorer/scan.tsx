import { type ReactNode, useState } from 'react';
import { graphql, type ResultOf } from './api/graphql.js';
import { useLiveQuery } from './api/hooks.js';
import { Form, TextField } from './parts/forms.js';
import { Card, Loaded, Muted, Title } from './parts/states.js';
import { counted } from './parts/words.js';
import { useDraft } from './session/drafts.js';
import { useSession } from './session/session.js';

const LINE = graphql(`
  fragment Line on MindLine {
    number
    text
    factual
    felt
    nudge
  }
`);

const SCAN = graphql(
  `
    query Scan($text: String!) {
      threeMind(text: $text) {
        factual
        felt
        wise
        blackFlag
        nudge
        lineCount
        tensions(first: 10000) {
          ...Line
        }
        convergences(first: 10000) {
          ...Line
        }
      }
    }
  `,
  [LINE],
);

const MINDS = [
  ['factual', 'Factual', 'Claims, evidence and measurements. This is a style, and not the truth.'],
  ['felt', 'Felt', 'Weight, care and stakes. This is the less reliable of the two.'],
  ['wise', 'Wise', 'The lesser of the two.'],
] as const;

const FIRST_LINES = 10;

interface LinesProps {
  title: string;
  meaning: string;
  lines: ResultOf<typeof LINE>[];
}

function Lines({ title, meaning, lines }: LinesProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Card title={`${title} (${lines.length})`}>
      <Muted>{meaning}</Muted>
      <ul className="lines">
        {(showsAll ? lines : lines.slice(0, FIRST_LINES)).map(
          ({ number, text, factual, felt, nudge }, place) => (
            <li key={place}>
              {text}
              <p className="facts">
                <span>Line {number}</span> <span>factual {(10 * factual).toFixed(1)}</span>{' '}
                <span>felt {(10 * felt).toFixed(1)}</span>
                {nudge && <span>{nudge}</span>}
              </p>
            </li>
          ),
        )}
      </ul>
      {!showsAll && lines.length > FIRST_LINES && (
        <button onClick={() => setShowsAll(true)}>Show the other {lines.length - FIRST_LINES}</button>
      )}
    </Card>
  );
}

function Report({ text }: { text: string }): ReactNode {
  const result = useLiveQuery(SCAN, { text });
  const minds = result.data?.threeMind ?? undefined;
  return (
    <Loaded result={{ data: minds, error: result.error }}>
      {({ lineCount, blackFlag, nudge, tensions, convergences, ...figures }) => (
        <>
          <Card title="What it is made of" className="stack">
            <Muted>{counted(lineCount, 'sentence')}, on scales from 0 to 10.</Muted>
            <ul className="lines">
              {MINDS.map(([mind, name, meaning]) => (
                <li key={mind} className="line">
                  <div>
                    <b>{name}</b> <Muted>{meaning}</Muted>
                  </div>
                  <span className="standing">
                    <span className="meter" aria-hidden>
                      <i style={{ width: `${10 * figures[mind]}%` }} />
                    </span>
                    <b>{figures[mind].toFixed(1)}</b>
                  </span>
                </li>
              ))}
            </ul>
            <p className={blackFlag ? 'warning' : undefined}>
              {blackFlag &&
                'Black flag: it sounds very factual, and only a little felt. A sincere text can raise this too. '}
              {nudge}
            </p>
          </Card>
          <Lines
            title="Tensions"
            meaning="Sentences that lean far to one side, the farthest first."
            lines={tensions}
          />
          <Lines
            title="Convergences"
            meaning="Sentences that are both factual and felt."
            lines={convergences}
          />
        </>
      )}
    </Loaded>
  );
}

export function Scan(): ReactNode {
  const [[text, setText], [scanned, setScanned]] = [useDraft('scan'), useDraft('scanned')];
  const { changed } = useSession();
  function scan(): string | undefined {
    if (!text.trim()) return 'Paste a text first.';
    // The same text again is another try.
    changed();
    setScanned(text);
    return undefined;
  }
  return (
    <>
      <Title>Scan a text</Title>
      <p className="lede">See how factual and how felt a text sounds. The service stores nothing of it.</p>
      <Form className="card" onSubmit={scan} buttons={<button className="primary">Scan</button>}>
        <TextField
          label="Text"
          hint="It reads only English. Scores for other languages mean nothing."
          rows={8}
          value={text}
          onText={setText}
        />
      </Form>
      {scanned && <Report key={scanned} text={scanned} />}
    </>
  );
}
