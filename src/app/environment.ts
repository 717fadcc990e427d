// The environment variables, each with what it allows and its default.

import { z } from 'zod';
import type { RequiredClaims } from '../access/claims.js';
import { ROLES } from '../access/viewer.js';
import { PublicError } from '../common/errors.js';
import { oneOf } from '../common/validation.js';
import { defaultCacheDirectory, defaultDataDirectory } from '../local-neo4j/settings.js';
import { RAW_KEY } from '../receipts/core/keys.js';
import { JUDGE_PROVIDERS } from '../receipts/service/judges/provider.js';

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const allowed = `must be a whole number from ${least} to ${most}`;
  return z
    .string()
    .regex(/^\d+$/, allowed)
    .transform(Number)
    .pipe(z.number().min(least, allowed).max(most, allowed));
}

function address(example: string): z.ZodType<string> {
  return z
    .url({ protocol: /^https?$/, error: `must be an address such as ${example}` })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must not hold a name or password');
}

const origins = z
  .string()
  .transform((text) => text.split(',').map((origin) => origin.trim().replace(/\/$/, '')))
  .refine(
    (list) =>
      list.every((origin) => origin === '*' || (URL.canParse(origin) && new URL(origin).origin === origin)),
    'must be * or origins such as https://app.example.org, with commas between',
  );

const requiredClaims = z
  .string()
  .transform((text) => text.split(',').map((pair) => pair.split(/=(.*)/s, 2).map((part) => part.trim())))
  .refine(
    (pairs) => pairs.every(([name, value]) => name && value),
    'must be pairs such as hd=example.org, with commas between',
  )
  .transform((pairs): RequiredClaims => {
    const claims = new Map<string, string[]>();
    for (const [name = '', value = ''] of pairs) claims.set(name, [...(claims.get(name) ?? []), value]);
    return claims;
  });

const optionalText = z.string().optional();

const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(4000),
  REASONGRAPH_DATA_DIR: z.string().default(defaultDataDirectory),
  REASONGRAPH_CACHE_DIR: z.string().default(defaultCacheDirectory),
  REASONGRAPH_LOG_LEVEL: oneOf(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  REASONGRAPH_WRITE_TIMEOUT: wholeNumber(1, 3_600).default(60),
  REASONGRAPH_WRITE_QUEUE: wholeNumber(1, 1_000_000).default(2_000),
  REASONGRAPH_CACHE_MB: wholeNumber(0, 65_536).default(192),

  NEO4J_URI: optionalText,
  NEO4J_USERNAME: z.string().default('neo4j'),
  NEO4J_PASSWORD: optionalText,
  NEO4J_DATABASE: optionalText,
  REASONGRAPH_NEO4J_BOLT_PORT: wholeNumber(1, 65_535).optional(),
  REASONGRAPH_NEO4J_HTTP_PORT: wholeNumber(1, 65_535).optional(),
  REASONGRAPH_NEO4J_HEAP: z
    .string()
    .regex(/^\d+[mg]$/i, 'must be a size such as 512m or 2g')
    .optional(),

  REASONGRAPH_TOKEN: optionalText,
  REASONGRAPH_JWT_SECRET: optionalText,
  REASONGRAPH_JWKS_URL: address('https://login.example.org/.well-known/jwks.json').optional(),
  REASONGRAPH_JWT_ISSUER: optionalText,
  REASONGRAPH_JWT_AUDIENCE: optionalText,
  REASONGRAPH_JWT_SUBJECT_CLAIM: z.string().default('sub'),
  REASONGRAPH_JWT_ROLES_CLAIM: z.string().default('roles'),
  REASONGRAPH_JWT_DEFAULT_ROLE: oneOf(ROLES).optional(),
  REASONGRAPH_JWT_REQUIRED_CLAIMS: requiredClaims.optional(),
  REASONGRAPH_OIDC_CLIENT_ID: optionalText,
  REASONGRAPH_OIDC_PARAMETERS: z
    .string()
    .regex(/^\w+=[^&]+(&\w+=[^&]+)*$/, 'must be pairs such as scope=openid profile, with & between')
    .transform((text) => Object.fromEntries(new URLSearchParams(text)))
    .default({}),
  REASONGRAPH_OIDC_ORIGINS: origins.default([]),
  REASONGRAPH_REQUIRE_TOKEN: z.stringbool({ error: 'must be true or false' }).default(false),
  REASONGRAPH_CORS_ORIGINS: origins.default([]),
  REASONGRAPH_RATE_LIMIT: wholeNumber(0, 1_000_000_000).default(6_000),
  REASONGRAPH_COST_LIMIT: wholeNumber(0, 1_000_000_000_000).optional(),
  REASONGRAPH_SOCKET_OPERATIONS: wholeNumber(1, 1_000_000).default(100),
  REASONGRAPH_PROXIES: wholeNumber(0, 10).default(0),

  REASONGRAPH_MODEL: oneOf(['on', 'off']).default('on'),
  REASONGRAPH_MODEL_DIR: optionalText,
  REASONGRAPH_MODEL_HUB: address('https://huggingface.co').default('https://huggingface.co'),

  REASONGRAPH_RECEIPT_KEY: z.string().regex(RAW_KEY, 'must be 64 hex digits').optional(),
  REASONGRAPH_JUDGE: oneOf(JUDGE_PROVIDERS).optional(),
  REASONGRAPH_JUDGE_MODEL: z.string().default(''),
  REASONGRAPH_JUDGE_KEY: optionalText,
  REASONGRAPH_JUDGE_URL: address('http://127.0.0.1:11434/v1').optional(),
  REASONGRAPH_JUDGE_TIMEOUT: wholeNumber(1, 600).default(60),
  REASONGRAPH_JUDGE_MAX_TOKENS: wholeNumber(256, 128_000).default(4_096),
  ANTHROPIC_API_KEY: optionalText,
  OPENAI_API_KEY: optionalText,
});

export const SETTING_NAMES = Object.keys(environment.shape);

export type Environment = z.output<typeof environment>;
type Given = Partial<Record<keyof Environment, string>>;

/** A maker's usual key goes to that maker alone, never to an address of the user's own. */
export function judgeKeyOf(
  given: Pick<Given, `REASONGRAPH_JUDGE${'' | '_KEY' | '_URL'}` | `${'ANTHROPIC' | 'OPENAI'}_API_KEY`>,
): string | undefined {
  const usual = given.REASONGRAPH_JUDGE === 'anthropic' ? given.ANTHROPIC_API_KEY : given.OPENAI_API_KEY;
  return given.REASONGRAPH_JUDGE_KEY ?? (given.REASONGRAPH_JUDGE_URL ? undefined : usual);
}

/** What is wrong with variables together, which is told beside what is wrong with each. */
function* mismatches(given: Given): Generator<string> {
  const needs: [keyof Given, (keyof Given)[]][] = [
    ['REASONGRAPH_JWKS_URL', ['REASONGRAPH_JWT_ISSUER', 'REASONGRAPH_JWT_AUDIENCE']],
    ['REASONGRAPH_JWT_REQUIRED_CLAIMS', ['REASONGRAPH_JWKS_URL']],
    ['REASONGRAPH_OIDC_CLIENT_ID', ['REASONGRAPH_JWKS_URL']],
    ['REASONGRAPH_JUDGE', ['REASONGRAPH_JUDGE_MODEL']],
    ['REASONGRAPH_JUDGE_MODEL', ['REASONGRAPH_JUDGE']],
  ];
  for (const [name, others] of needs)
    for (const other of others)
      if (given[name] && !given[other]) yield `${other} must be set, since ${name} is`;
  if (given.REASONGRAPH_JWKS_URL && given.REASONGRAPH_JWT_SECRET)
    yield 'REASONGRAPH_JWT_SECRET must not be set beside REASONGRAPH_JWKS_URL';
  if (given.REASONGRAPH_JUDGE && !given.REASONGRAPH_JUDGE_URL && !judgeKeyOf(given))
    yield 'REASONGRAPH_JUDGE_KEY or REASONGRAPH_JUDGE_URL must be set, since REASONGRAPH_JUDGE is';
}

/** Empty means unset. An error lists every mistake. */
export function readEnvironment(variables: NodeJS.ProcessEnv): Environment {
  const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => value));
  const { data, error } = environment.safeParse(given);
  const mistakes = [
    ...(error?.issues.map(({ path, message }) => `${path.join()} ${message}`) ?? []),
    ...mismatches(given),
  ];
  if (data && mistakes.length === 0) return data;
  throw new PublicError(
    'BAD_USER_INPUT',
    ['The settings have mistakes:', ...mistakes.map((each) => `  ${each}.`)].join('\n'),
  );
}
