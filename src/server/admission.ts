import type { IncomingMessage } from 'node:http';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Tokens } from '../access/tokens.js';
import type { Viewer } from '../access/viewer.js';
import type { Admission } from '../app/settings.js';
import { PublicError } from '../common/errors.js';

/** Decides who gets in, and how often, the same for HTTP and for sockets. */
export class Gate {
  private readonly limiter?: RateLimiterMemory;

  constructor(
    private readonly admission: Admission,
    private readonly tokens: Tokens,
  ) {
    if (admission.rateLimit > 0)
      this.limiter = new RateLimiterMemory({ points: admission.rateLimit, duration: 60 });
  }

  allowsOrigin(origin: string): boolean {
    return this.admission.corsOrigins.some((allowed) => allowed === '*' || allowed === origin);
  }

  /** Counts the request too. One with a bad token counts against its address. */
  async admit(
    request: IncomingMessage,
    authorization = request.headers.authorization,
  ): Promise<Viewer | undefined> {
    let viewer: Viewer | undefined;
    try {
      viewer = await this.tokens.authenticate(authorization);
    } finally {
      await this.count(request, viewer);
    }
    if (!viewer && this.admission.requireToken)
      throw new PublicError(
        'UNAUTHENTICATED',
        'This service needs a token, even for reading: send "Authorization: Bearer <token>".',
      );
    return viewer;
  }

  async count(request: IncomingMessage, viewer: Viewer | undefined): Promise<void> {
    try {
      await this.limiter?.consume(viewer ? `person ${viewer.id}` : `address ${this.addressOf(request)}`);
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const [value, retryAfter] = [this.admission.rateLimit, Math.ceil(refusal.msBeforeNext / 1000)];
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
