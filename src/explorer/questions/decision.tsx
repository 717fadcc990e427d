import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf } from '../addresses.js';
import { LongText } from '../parts/long-text.js';
import { counted, dayOf, nameOf, shortened, whole } from '../parts/words.js';
import type { Decision } from './fields.js';

function leadOf(margin: number): string {
  const points = whole(Math.abs(margin));
  return points === 0 ? 'level' : `${counted(points, 'point')} ${margin > 0 ? 'ahead' : 'behind'}`;
}

function fateOf({ margin, marginNow, stale }: Decision): string {
  if (marginNow === null)
    return 'It needs another look: the chosen option has been deleted, held or removed.';
  const move = `The choice was ${leadOf(margin)} then, and is ${leadOf(marginNow)} now.`;
  return `${stale ? 'It needs another look.' : 'It still holds.'} ${move}`;
}

interface Props {
  questionId: string;
  decision: Decision;
  isLatest?: boolean;
}

export function DecisionNote({ questionId, decision, isLatest }: Props): ReactNode {
  const { id, chosen, marginNow, rationale, by, at, stale } = decision;
  const unnamed = marginNow === null ? 'An option that is gone' : 'None of the options';
  return (
    <div className="stack">
      <p className="headline" dir="auto">
        {chosen ? shortened({ text: chosen.text }, 300) : unnamed}
      </p>
      <LongText text={rationale} />
      {isLatest && <p className={stale ? 'warning' : 'muted'}>{fateOf(decision)}</p>}
      <p className="facts">
        {by && <span>by {nameOf(by)}</span>}
        <span>{dayOf(at)}</span>
        <Link href={addressOf('/report', { question: questionId, decision: id })}>
          The report of that day
        </Link>
      </p>
    </div>
  );
}
