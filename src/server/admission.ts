// Who gets in, and how often. It is the same for every transport.

import type { IncomingMessage } from 'node:http';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Tokens } from '../access/tokens.js';
import type { Viewer } from '../access/viewer.js';
import type { Admission } from '../app/settings.js';
import { PublicError } from '../common/errors.js';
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
  async count(request: IncomingMessage, viewer: Viewer | undefined): Promise<CallerAccount> {
    const key = viewer ? `person ${viewer.id}` : `address ${this.addressOf(request)}`;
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

export class Authenticator {
  constructor(
    private readonly admission: Admission,
    private readonly tokens: Tokens,
    private readonly rateLimiter: RateLimiter,
  ) {}

  /** Counts the request too. One with a bad token counts against its address. */
  async authenticate(
    request: IncomingMessage,
    authorization = request.headers.authorization,
  ): Promise<{ viewer?: Viewer; account: CallerAccount }> {
    const viewer = await this.tokens.authenticate(authorization).catch(async (error: unknown) => {
      await this.rateLimiter.count(request, undefined);
      throw error;
    });
    const account = await this.rateLimiter.count(request, viewer);
    if (!viewer && this.admission.requireToken)
      throw new PublicError(
        'UNAUTHENTICATED',
        'This service needs a token, even for reading: send "Authorization: Bearer <token>".',
      );
    return { viewer, account };
  }
}
