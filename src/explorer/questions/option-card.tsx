import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { ActionMenu } from '../parts/menu.js';
import { Muted } from '../parts/states.js';
import { Gauge, Verdict } from '../parts/verdict.js';
import { counted, shortened, SIDES, type Stance } from '../parts/words.js';
import { tell } from '../shell/toasts.js';
import { useOptionEditor } from './dialogs.js';
import type { Option, QuestionFields } from './fields.js';

function Best({
  optionId,
  stance,
  side,
}: {
  optionId: string;
  stance: Stance;
  side: Option['pros'];
}): ReactNode {
  const { totalCount, nodes } = side;
  return (
    <div className={stance}>
      <h4 className="label toned">{counted(totalCount, SIDES[stance])}</h4>
      <ul className="marked">
        {nodes.map((reason) => (
          <li key={reason.id}>
            <Link href={debateAddress(optionId, reason.id)} dir="auto">
              {shortened(reason, 130)}
            </Link>
          </li>
        ))}
      </ul>
      {totalCount > nodes.length && <Muted>and {totalCount - nodes.length} more</Muted>}
    </div>
  );
}

export function OptionCard({ question, option }: { question: QuestionFields; option: Option }): ReactNode {
  const editOptions = useOptionEditor(question.id);
  const { id, verdict } = option;
  const isChosen = question.decisions[0]?.chosen?.id === id;
  async function drop(): Promise<void> {
    await editOptions((ids) => ids.filter((each) => each !== id));
    tell('It is no longer an option, and stays as a debate.', {
      name: 'Undo',
      run: () => editOptions((ids) => [...ids, id]),
    });
  }
  return (
    <li className={isChosen ? 'card option picked' : 'card option'}>
      <div className="title">
        <h3 dir="auto">
          <Link className="headline" href={debateAddress(id)}>
            {shortened({ text: option.text }, 200)}
          </Link>
        </h3>
        <ActionMenu
          label={`Actions for the option ${shortened(option, 40)}`}
          actions={[question.viewerCanDecide && { name: 'Remove from this question', run: drop }]}
        />
      </div>
      <div>
        <Verdict {...verdict} />
        <Gauge {...verdict} />
        <p className="facts">
          {isChosen && <span className="tag state GREEN">Chosen</span>}
          {question.leader?.id === id && <span className="tag state">Leads</span>}
          {option.held && <span className="tag">held</span>}
          <span>{verdict.votes === 0 ? 'no votes yet' : counted(verdict.votes, 'vote')}</span>
        </p>
      </div>
      <Best optionId={id} stance="SUPPORTS" side={option.pros} />
      <Best optionId={id} stance="OPPOSES" side={option.cons} />
      <Link
        className="button"
        href={debateAddress(id)}
        aria-label={`Open the debate: ${shortened(option, 40)}`}
      >
        Open the debate
      </Link>
    </li>
  );
}
