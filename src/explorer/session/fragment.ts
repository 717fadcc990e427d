/** A link carries a secret in its fragment, which no server sees. This takes it out of the address. */
export function takeFromFragment(name: string): string | undefined {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const value = parameters.get(name);
  if (!value) return undefined;
  parameters.delete(name);
  const rest = parameters.toString();
  history.replaceState(history.state, '', location.pathname + location.search + (rest && `#${rest}`));
  return value;
}
