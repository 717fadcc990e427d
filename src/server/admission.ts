// Who gets in, and how often. It is the same for every transport.

import type { IncomingMessage } from 'node:http';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Tokens } from '../access/tokens.js';
import type { Viewer } from '../access/viewer.js';
import type { Admission } from '../app/settings.js';
import { PublicError } from '../common/errors.js';

export class RateLimiter {
  private readonly limiter?: RateLimiterMemory;

  constructor(private readonly admission: Admission) {
    if (admission.rateLimit > 0)
      this.limiter = new RateLimiterMemory({ points: admission.rateLimit, duration: 60 });
  }

  async count(request: IncomingMessage, viewer: Viewer | undefined): Promise<void> {
    try {
      await this.limiter?.consume(viewer ? `person ${viewer.id}` : `address ${this.addressOf(request)}`);
    } catch (error) {
      if (!(error instanceof RateLimiterRes)) throw error;
      const [value, retryAfter] = [this.admission.rateLimit, Math.ceil(error.msBeforeNext / 1000)];
      const message = `The requests are over the limit rate, which is ${value.toLocaleString('en')} a minute. Try again in ${retryAfter} s.`;
      throw new PublicError('LIMIT_EXCEEDED', message, { limit: 'rate', value, retryAfter });
    }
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
  ): Promise<Viewer | undefined> {
    let viewer: Viewer | undefined;
    try {
      viewer = await this.tokens.authenticate(authorization);
    } finally {
      await this.rateLimiter.count(request, viewer);
    }
    if (!viewer && this.admission.requireToken)
      throw new PublicError(
        'UNAUTHENTICATED',
        'This service needs a token, even for reading: send "Authorization: Bearer <token>".',
      );
    return viewer;
  }
}
