import { totalmem } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { TokenSettings } from '../access/tokens.js';
import { PublicError } from '../common/errors.js';
import { clamp } from '../common/rounding.js';
import { oneOf } from '../common/validation.js';
import type { ModelSettings } from '../embedding/settings.js';
import { defaultCacheDirectory, defaultDataDirectory } from '../neo4j/launcher/directories.js';
import type { Neo4jSettings } from '../neo4j/settings.js';
import { RAW_KEY } from '../receipts/core/keys.js';
import { JUDGE_PROVIDERS } from '../receipts/service/judges/provider.js';
import type { NotarySettings } from '../receipts/service/notary.js';

export interface Settings extends TokenSettings, NotarySettings {
  host: string;
  port: number;
  logLevel: string;
  writeTimeoutMs: number;
  model: ModelSettings;
  neo4j: Neo4jSettings;
}

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const allowed = `must be a whole number from ${least} to ${most}`;
  return z
    .string()
    .regex(/^\d+$/, allowed)
    .transform(Number)
    .pipe(z.number().min(least, allowed).max(most, allowed));
}

/** A ceiling that Java reaches only for a large import, which takes about 2.2 GB for every 100,000 statements. */
function defaultHeap(): string {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return `${clamp(Math.round(memory / 2 / 2 ** 30), 2, 6)}g`;
}

const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(4000),
  NEO4J_URI: z.string().optional(),
  NEO4J_USERNAME: z.string().default('neo4j'),
  NEO4J_PASSWORD: z.string().optional(),
  NEO4J_DATABASE: z.string().optional(),
  REASONGRAPH_DATA_DIR: z.string().default(defaultDataDirectory),
  REASONGRAPH_CACHE_DIR: z.string().default(defaultCacheDirectory),
  REASONGRAPH_JWT_SECRET: z.string().optional(),
  REASONGRAPH_LOG_LEVEL: oneOf(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  REASONGRAPH_WRITE_TIMEOUT: wholeNumber(1, 3_600).default(60),
  REASONGRAPH_MODEL: oneOf(['on', 'off']).default('on'),
  REASONGRAPH_MODEL_DIR: z.string().optional(),
  REASONGRAPH_MODEL_HUB: z
    .url({ protocol: /^https?$/, error: 'must be an address such as https://huggingface.co' })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must not hold a name or password')
    .default('https://huggingface.co'),
  REASONGRAPH_RECEIPT_KEY: z.string().regex(RAW_KEY, 'must be 64 hex digits').optional(),
  REASONGRAPH_JUDGE: oneOf(JUDGE_PROVIDERS).optional(),
  REASONGRAPH_JUDGE_MODEL: z.string().default(''),
  REASONGRAPH_JUDGE_KEY: z.string().optional(),
  REASONGRAPH_JUDGE_URL: z.url().optional(),
  REASONGRAPH_JUDGE_TIMEOUT: wholeNumber(1, 600).default(60),
  REASONGRAPH_NEO4J_BOLT_PORT: wholeNumber(1, 65_535).optional(),
  REASONGRAPH_NEO4J_HTTP_PORT: wholeNumber(1, 65_535).optional(),
  REASONGRAPH_NEO4J_HEAP: z
    .string()
    .regex(/^\d+[mg]$/i, 'must be a size such as 512m or 2g')
    .default(defaultHeap),
});

/** Reads the settings from environment variables, where empty means unset. An error lists every mistake. */
export function readSettings(variables: NodeJS.ProcessEnv): Settings {
  const result = environment.safeParse(
    Object.fromEntries(Object.entries(variables).filter(([, value]) => value)),
  );
  if (!result.success) {
    const mistakes = result.error.issues.map(({ path, message }) => `  ${path.join()} ${message}.`);
    throw new PublicError('BAD_USER_INPUT', ['The settings have mistakes:', ...mistakes].join('\n'));
  }
  const env = result.data;
  const dataDirectory = resolve(env.REASONGRAPH_DATA_DIR);
  const cacheDirectory = resolve(env.REASONGRAPH_CACHE_DIR);
  return {
    host: env.HOST,
    port: env.PORT,
    dataDirectory,
    jwtSecret: env.REASONGRAPH_JWT_SECRET,
    logLevel: env.REASONGRAPH_LOG_LEVEL,
    writeTimeoutMs: env.REASONGRAPH_WRITE_TIMEOUT * 1000,
    receiptKey: env.REASONGRAPH_RECEIPT_KEY,
    judge: env.REASONGRAPH_JUDGE && {
      provider: env.REASONGRAPH_JUDGE,
      model: env.REASONGRAPH_JUDGE_MODEL,
      url: env.REASONGRAPH_JUDGE_URL,
      apiKey: env.REASONGRAPH_JUDGE_KEY,
      timeoutMs: env.REASONGRAPH_JUDGE_TIMEOUT * 1000,
    },
    model: {
      enabled: env.REASONGRAPH_MODEL === 'on',
      directory: env.REASONGRAPH_MODEL_DIR && resolve(env.REASONGRAPH_MODEL_DIR),
      hubUrl: env.REASONGRAPH_MODEL_HUB.replace(/\/$/, ''),
      cacheDirectory,
    },
    neo4j: {
      uri: env.NEO4J_URI,
      username: env.NEO4J_USERNAME,
      password: env.NEO4J_PASSWORD,
      database: env.NEO4J_DATABASE,
      dataDirectory,
      cacheDirectory,
      boltPort: env.REASONGRAPH_NEO4J_BOLT_PORT,
      httpPort: env.REASONGRAPH_NEO4J_HTTP_PORT,
      heap: env.REASONGRAPH_NEO4J_HEAP,
    },
  };
}
