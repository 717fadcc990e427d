import { type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import { SessionContext } from '../api/hooks.js';

/** A list whose queries hear of changes only while it is in the map's frame, so a change costs one screenful. */
export function ListInSight({ children }: { children: ReactNode }): ReactNode {
  const session = useContext(SessionContext);
  const [heard, setHeard] = useState(session);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    if (heard === session || !list.current) return undefined;
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setHeard(session),
      { root: list.current.closest('.scroll'), rootMargin: '200px' },
    );
    observer.observe(list.current);
    return () => observer.disconnect();
  }, [heard, session]);
  return (
    <ul ref={list}>
      <SessionContext.Provider value={heard}>{children}</SessionContext.Provider>
    </ul>
  );
}
