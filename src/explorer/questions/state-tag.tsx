import type { ReactNode } from 'react';

const STATES = {
  OPEN: { name: 'Open', tone: '' },
  DECIDED: { name: 'Decided', tone: 'GREEN' },
  STALE: { name: 'Stale', tone: 'YELLOW' },
};

export function StateTag({ state }: { state: keyof typeof STATES }): ReactNode {
  return <span className={`tag state ${STATES[state].tone}`}>{STATES[state].name}</span>;
}
