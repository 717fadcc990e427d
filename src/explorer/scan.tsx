import { type ReactNode, useState } from 'react';
import { graphql } from './api/graphql.js';
import { useLiveQuery } from './api/hooks.js';
import { Figures } from './parts/figures.js';
import { onFields } from './parts/forms.js';
import { Empty, Loaded, Title } from './parts/states.js';

const SCAN = graphql(`
  query Scan($text: String!) {
    threeMind(text: $text) {
      factual
      felt
      wise
      blackFlag
      nudge
      tensionCount
      tensions(first: 30) {
        number
        text
        factual
        felt
        nudge
      }
    }
  }
`);

function Report({ text }: { text: string }): ReactNode {
  const result = useLiveQuery(SCAN, { text });
  return (
    <Loaded result={result}>
      {({ threeMind: minds }) =>
        minds && (
          <section className="card" aria-label="Report">
            <Figures of={{ factual: minds.factual, felt: minds.felt, wise: minds.wise }} digits={1} />
            <p>
              {minds.blackFlag && <span className="tag">⚑ black flag</span>} {minds.nudge}
            </p>
            <h2>Tensions ({minds.tensionCount})</h2>
            {minds.tensionCount === 0 && <Empty>No sentence leans far to one side.</Empty>}
            <ul className="plain">
              {minds.tensions.map((line, place) => (
                <li key={place} className="reason YELLOW">
                  {line.text}
                  <Empty>
                    Line {line.number}, factual {line.factual.toFixed(2)}, felt {line.felt.toFixed(2)}:{' '}
                    {line.nudge}
                  </Empty>
                </li>
              ))}
            </ul>
          </section>
        )
      }
    </Loaded>
  );
}

export function Scan(): ReactNode {
  const [text, setText] = useState('');
  return (
    <>
      <Title>Scan</Title>
      <form className="card" onSubmit={onFields((field) => setText(field('text')))}>
        <label className="block">
          Text <textarea name="text" rows={8} required />
        </label>
        <button className="primary">Scan</button>
      </form>
      {text ? (
        <Report key={text} text={text} />
      ) : (
        <Empty>
          Paste a text to see how factual and how felt it is. Factual is a style, and not the truth.
        </Empty>
      )}
    </>
  );
}
