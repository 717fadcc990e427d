// Single sign-on, by the authorization code flow with PKCE.

import type { User, UserManager } from 'oidc-client-ts';
import { browserStore, tabStore } from './storage.js';
import { claimsOf, keepRenewedToken, keepToken, ordinaryToken, signInProblem } from './tokens.js';

/** One address for all spaces, since a provider must be told each. */
export const CALLBACK_PATH = '/signed-in';

const SIGNED_OUT_KEY = 'reasongraph-signed-out';
const FAILURE_KEY = 'reasongraph-sign-on-failure';
const RENEWAL_LOCK = 'reasongraph-renewal';
/** A token is renewed once it has less than this left. */
const RENEWAL_MS = 20_000;

interface SignOn {
  issuer: string;
  audience: string;
  clientId: string;
  parameters: Record<string, string>;
}

let settings: SignOn | undefined;
let manager: Promise<UserManager> | undefined;

export async function loadSignOn(): Promise<void> {
  signInProblem.set(tabStore.getItem(FAILURE_KEY) ?? undefined);
  tabStore.removeItem(FAILURE_KEY);
  const response = await fetch('/explorer/settings.json').catch(() => undefined);
  if (response?.ok) settings = ((await response.json()) as { signOn?: SignOn }).signOn;
}

export function hasSignOn(): boolean {
  return settings !== undefined;
}

async function createManager({ issuer, clientId, parameters }: SignOn): Promise<UserManager> {
  const { UserManager, WebStorageStateStore } = await import('oidc-client-ts');
  const { scope = 'openid profile', ...extraQueryParams } = parameters;
  return new UserManager({
    authority: issuer,
    client_id: clientId,
    redirect_uri: location.origin + CALLBACK_PATH,
    scope,
    extraQueryParams,
    userStore: new WebStorageStateStore({ store: localStorage }),
    // Each tab would renew on its own timer, and a provider takes a refresh token's second use for theft.
    automaticSilentRenew: false,
    requestTimeoutInSeconds: 15,
  });
}

function userManager(): Promise<UserManager> {
  if (!settings) return Promise.reject(new Error('This service has no single sign-on'));
  return (manager ??= createManager(settings));
}

/** Some providers make an access token for this service. With the others, only the ID token names it. */
function tokenOf({ access_token: access, id_token: identity }: User): string {
  const { aud, client_id: clientId } = claimsOf(access);
  return [aud ?? clientId].flat().includes(settings?.audience) ? access : (identity ?? access);
}

function failureOf(error: unknown): string {
  const cause =
    error instanceof TypeError
      ? 'your organisation’s sign-in service cannot be reached'
      : (error as Error).message;
  return `Signing in did not work: ${cause.replace(/\.?$/, '.')}`;
}

export async function startSignOn(): Promise<void> {
  const { invitationCode } = (history.state ?? {}) as { invitationCode?: string };
  const fragment = invitationCode ? `#${new URLSearchParams({ invitation: invitationCode }).toString()}` : '';
  // On a shared computer, the provider would otherwise sign the next person in as the last.
  const prompt = browserStore.getItem(SIGNED_OUT_KEY) ? 'login' : undefined;
  try {
    await (
      await userManager()
    ).signinRedirect({ state: location.pathname + location.search + fragment, prompt });
  } catch (error) {
    signInProblem.set(failureOf(error));
  }
}

/** Goes back to where the visitor was. */
export async function finishSignOn(): Promise<void> {
  try {
    const user = await (await userManager()).signinRedirectCallback();
    keepToken(tokenOf(user));
    browserStore.removeItem(SIGNED_OUT_KEY);
    location.replace(location.origin + String(user.state));
  } catch (error) {
    // A refusal comes with the address too.
    tabStore.setItem(FAILURE_KEY, failureOf(error));
    location.replace(location.origin + ((error as { state?: string }).state ?? '/'));
  }
}

export async function endSignOn(): Promise<void> {
  if (!settings) return;
  browserStore.setItem(SIGNED_OUT_KEY, 'true');
  await (await userManager()).removeUser();
}

function isEnding(token: string | undefined): boolean {
  const { exp } = claimsOf(token ?? '');
  return exp !== undefined && exp * 1000 - Date.now() < RENEWAL_MS;
}

/** If this fails, the old token is sent, and the service's refusal signs the visitor out. */
export async function renewIfEnding(): Promise<void> {
  if (!settings || !isEnding(ordinaryToken()) || !isSecureContext) return;
  await navigator.locks
    .request(RENEWAL_LOCK, async () => {
      const [users, token] = [await userManager(), ordinaryToken()];
      const user = await users.getUser();
      // Another tab may have renewed it meanwhile, and a token that was pasted is not the provider's to renew.
      if (!isEnding(token) || !user?.refresh_token || tokenOf(user) !== token) return;
      const renewed = await users.signinSilent();
      if (renewed && ordinaryToken() === token) keepRenewedToken(tokenOf(renewed));
    })
    .catch(() => undefined);
}
