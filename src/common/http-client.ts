// Requests to other servers. Node's own fetch heeds HTTPS_PROXY only in later versions, and only when told to.

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** Its message is safe to show: a proxy's address may hold a password, and is never repeated. */
class InvalidProxy extends Error {}

/** As with curl, the lower-case name wins. Empty means unset. */
function variable(name: string): string {
  return [process.env[name.toLowerCase()], process.env[name]].find(Boolean) ?? '';
}

function proxyIn(name: string): string {
  const given = variable(name);
  if (!given) return '';
  const url = given.includes('://') ? given : `http://${given}`;
  if (URL.canParse(url) && /^https?:/i.test(url)) return url;
  throw new InvalidProxy(`${name} is not an address such as http://proxy.example.org:3128`);
}

export function hasProxy(): boolean {
  return Boolean(variable('HTTPS_PROXY') || variable('HTTP_PROXY'));
}

const isLoopback = (url: string | URL): boolean => LOOPBACK.test(new URL(url).hostname);

/** `fetch`, through the proxy that the environment names. To a proxy, loopback is its own machine, so that goes direct. */
export async function proxiedFetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  if (!hasProxy() || isLoopback(input instanceof Request ? input.url : input)) return fetch(input, init);
  const undici = await import('undici');
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: proxyIn('HTTP_PROXY'),
    httpsProxy: proxyIn('HTTPS_PROXY'),
    noProxy: variable('NO_PROXY'),
    // Many proxies allow a tunnel only to port 443, so plain HTTP is not tunnelled.
    proxyTunnel: false,
  });
  try {
    // A dispatcher needs the fetch of its own version of undici, whose types are not quite Node's.
    const response = await (undici.fetch as unknown as typeof fetch)(input, {
      ...init,
      dispatcher,
    } as unknown as RequestInit);
    // This lets the body arrive first.
    void dispatcher.close();
    return response;
  } catch (error) {
    // An abort leaves the connection to a silent proxy open, which would keep the process alive for minutes.
    await dispatcher.destroy();
    throw error;
  }
}

/** Why a request got no answer. Codes stand for the system's messages, which name hosts and paths. */
export function connectionFailure(error: unknown): string | undefined {
  let code: string | undefined;
  for (let each = error; each instanceof Error; each = each.cause) {
    if (each instanceof InvalidProxy) return each.message;
    // undici gives the proxy's status only in its message.
    const status = /^Proxy (?:response|Authentication Required) \((\d+)\)/.exec(each.message)?.[1];
    if (status) return `the proxy refused with status ${status}`;
    if ('code' in each && typeof each.code === 'string') code ??= each.code;
  }
  return code;
}
