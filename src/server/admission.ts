// Who gets in, and how often. It is the same for every transport.

import type { IncomingMessage } from 'node:http';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Tokens } from '../access/tokens.js';
import type { Bearer } from '../access/viewer.js';
import type { Admission } from '../app/settings.js';
import { PublicError } from '../common/errors.js';
import type { Runtime } from '../db/request-view.js';
import type { Runtimes } from '../db/runtimes.js';
import { type Access, admit, admitTo, tokenFor } from '../spaces/service/access.js';
import { accountsWith, type CallerAccount, overMinuteLimit } from './limits/accounts.js';

/** Limits how many requests a caller makes in a minute, and what those cost. */
export class RateLimiter {
  private readonly limiter?: RateLimiterMemory;
  private readonly accountOf: (key: string) => CallerAccount;

  constructor(private readonly admission: Admission) {
    this.accountOf = accountsWith(admission.costLimit);
    if (admission.rateLimit > 0)
      this.limiter = new RateLimiterMemory({ points: admission.rateLimit, duration: 60 });
  }

  /** Counts a request, and returns the account that its work is charged to. */
  async count(request: IncomingMessage, token: Bearer | undefined): Promise<CallerAccount> {
    // A space's admin chooses the ids in its confined tokens, and must not use up the rate of a real person of that id.
    const key = token
      ? `person ${token.confinedTo?.spaceId ?? ''} ${token.id}`
      : `address ${this.addressOf(request)}`;
    try {
      await this.limiter?.consume(key);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      throw overMinuteLimit('The requests are', 'rate', this.admission.rateLimit, error.msBeforeNext);
    }
    const account = this.accountOf(key);
    account.assertInCredit();
    return account;
  }

  /** Each proxy appends the address that it heard from. Whatever stands before those, the caller may have made up. */
  private addressOf({ headers, socket }: IncomingMessage): string {
    const forwarded = [headers['x-forwarded-for'] ?? []].flat().flatMap((list) => list.split(','));
    const hops = [...forwarded, socket.remoteAddress ?? ''];
    return hops[Math.max(0, hops.length - 1 - this.admission.proxies)]?.trim() ?? '';
  }
}

/** Whether the request comes from no page, from one of our own, or from one that the settings allow. */
export function hasWelcomeOrigin(
  { headers: { origin, host } }: IncomingMessage,
  allowsOrigin: (origin: string) => boolean,
): boolean {
  return (
    origin === undefined || allowsOrigin(origin) || (URL.canParse(origin) && new URL(origin).host === host)
  );
}

export function tokenRequired(): PublicError {
  return new PublicError(
    'UNAUTHENTICATED',
    'This service needs a token, even for reading: send "Authorization: Bearer <token>".',
  );
}

export class Authenticator {
  constructor(
    private readonly admission: Admission,
    private readonly tokens: Tokens,
    private readonly rateLimiter: RateLimiter,
    private readonly runtimes: Runtimes,
  ) {}

  /** Counts the request too. One with a bad token counts against its address. */
  async authenticate(
    request: IncomingMessage,
    spaceId: string,
    authorization = request.headers.authorization,
  ): Promise<{ token?: Bearer; account: CallerAccount }> {
    const token = await this.tokens.authenticate(authorization).catch(async (error: unknown) => {
      await this.rateLimiter.count(request, undefined);
      throw error;
    });
    return { token, account: await this.rateLimiter.count(request, tokenFor(spaceId, token)) };
  }

  lacksToken(spaceId: string, token: Bearer | undefined): boolean {
    return this.admission.requireToken && !tokenFor(spaceId, token);
  }

  async admit(spaceId: string, token: Bearer | undefined): Promise<Access> {
    if (this.lacksToken(spaceId, token)) throw tokenRequired();
    return this.checked(await admit(this.runtimes, spaceId, token));
  }

  /** For a subscription, which stays in the very space that it began in. */
  async admitAgain(runtime: Runtime, token: Bearer | undefined): Promise<Access> {
    return this.checked(await admitTo(runtime, token));
  }

  /** A confined token may have turned out to have ended. */
  private checked(access: Access): Access {
    if (this.admission.requireToken && !access.viewer) throw tokenRequired();
    return access;
  }
}
