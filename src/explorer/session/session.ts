import { createContext, useContext } from 'react';

export interface Session {
  viewer?: { id: string; name: string | null };
  roles: readonly string[];
  space?: { id: string; name: string; private: boolean };
  seesMembers: boolean;
  /** Counts the changes that this page knows of. Every query on it is asked again after one. */
  changes: number;
  changed: () => void;
  /** Asks again for the space, and for the viewer's roles in it. */
  accessChanged: () => void;
}

export const SessionContext = createContext<Session>({
  roles: [],
  seesMembers: false,
  changes: 0,
  changed: () => undefined,
  accessChanged: () => undefined,
});

export function useSession(): Session {
  return useContext(SessionContext);
}

const ROLES_FOR = {
  contribute: ['contributor', 'moderator'],
  moderate: ['moderator'],
  teach: ['verifier'],
  import: ['contributor', 'moderator', 'verifier'],
  administer: [] as string[],
};

/** This only decides which controls to show. The service decides what is allowed. */
export function useMay(): Record<keyof typeof ROLES_FOR, boolean> {
  const { roles } = useSession();
  const has = (wanted: string[]): boolean => roles.some((role) => role === 'admin' || wanted.includes(role));
  return {
    contribute: has(ROLES_FOR.contribute),
    moderate: has(ROLES_FOR.moderate),
    teach: has(ROLES_FOR.teach),
    import: has(ROLES_FOR.import),
    administer: has(ROLES_FOR.administer),
  };
}
