const KEY = 'reasongraph-token';

/** A link signs someone in by its fragment, which no server sees. It is taken out of the address at once. */
export function takeToken(): string | undefined {
  const linked = new URLSearchParams(location.hash.slice(1)).get('token');
  if (linked) {
    localStorage.setItem(KEY, linked);
    history.replaceState(null, '', location.pathname + location.search);
  }
  return localStorage.getItem(KEY) ?? undefined;
}

/** Reloads, so that nothing that one person was shown is left for the next. */
export function switchToken(token?: string): void {
  if (token) localStorage.setItem(KEY, token);
  else localStorage.removeItem(KEY);
  location.reload();
}
