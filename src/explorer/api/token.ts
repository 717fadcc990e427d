const KEY = 'reasongraph-token';

/** A browser that blocks site data throws at the mere mention of its storage. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** A link signs someone in by its fragment, which no server sees. It is taken out of the address at once. */
export function takeToken(): string | undefined {
  const linked = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!linked) return storage()?.getItem(KEY) ?? undefined;
  storage()?.setItem(KEY, linked);
  history.replaceState(null, '', location.pathname + location.search);
  return linked;
}

/** Reloads, so that nothing that one person was shown is left for the next. */
export function switchToken(token?: string): void {
  if (token) storage()?.setItem(KEY, token);
  else storage()?.removeItem(KEY);
  location.reload();
}
