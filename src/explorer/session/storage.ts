type Store = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> & { keys: () => string[] };

/** A browser that blocks site data throws at the mere mention of its storage. This page's memory then stands in. */
function storeOf(kind: 'localStorage' | 'sessionStorage'): Store {
  const memory = new Map<string, string>();
  function attempt<Value>(use: (storage: Storage) => Value): Value | undefined {
    try {
      return use(window[kind]);
    } catch {
      return undefined;
    }
  }
  return {
    getItem: (key) => memory.get(key) ?? attempt((storage) => storage.getItem(key)) ?? null,
    setItem(key, value) {
      const isStored = attempt((storage) => (storage.setItem(key, value), true));
      if (isStored) memory.delete(key);
      else memory.set(key, value);
    },
    removeItem(key) {
      memory.delete(key);
      attempt((storage) => storage.removeItem(key));
    },
    keys: () => [...memory.keys(), ...(attempt((storage) => Object.keys(storage)) ?? [])],
  };
}

/** Shared by all tabs, and lasting. */
export const browserStore = storeOf('localStorage');
export const tabStore = storeOf('sessionStorage');

/** Calls the listeners of the other tabs. Storage tells them of a key that is set, if only for a moment. */
export function tellOtherTabs(topic: string, message: string): void {
  browserStore.setItem(topic, message);
  browserStore.removeItem(topic);
}

export function hearOtherTabs(topic: string, listener: (message: string) => void): void {
  addEventListener('storage', ({ key, newValue }) => {
    if (key === topic && newValue !== null) listener(newValue);
  });
}
