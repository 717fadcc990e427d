import { resolve } from 'node:path';
import type { TokenSettings } from '../access/tokens.js';
import { MEGABYTE } from '../common/limits.js';
import type { ModelSettings } from '../embedding/embedder.js';
import type { Neo4jSettings } from '../local-neo4j/settings.js';
import type { SignerSettings } from '../receipts/service/signer.js';
import { type Environment, judgeKeyOf, readEnvironment } from './environment.js';

/** Of the cache. The rest is for statements. */
const ANSWERS_SHARE = 1 / 8;

/** Who may call, from where, and how often. */
export interface Admission {
  requireToken: boolean;
  corsOrigins: string[];
  /** Requests a minute for each caller, or 0 for any number. */
  rateLimit: number;
  /** The cost that each caller may run up in a minute, or 0 for any. */
  costLimit: number;
  /** How many operations one socket may have at once. */
  socketOperations: number;
  /** How many proxies stand before the service, and so may say who the caller is. */
  proxies: number;
}

/** How the explorer signs people in at the identity provider. */
export interface SignOn {
  issuer: string;
  audience: string;
  clientId: string;
  /** Added to the request for authorization. */
  parameters: Record<string, string>;
  /** The provider's, which the explorer may call. */
  origins: string[];
}

export interface Settings extends TokenSettings, SignerSettings {
  host: string;
  port: number;
  logLevel: string;
  writeTimeoutMs: number;
  writeQueue: number;
  cacheBytes: number;
  responseCacheBytes: number;
  admission: Admission;
  signOn?: SignOn;
  /** The token with which `reasongraph mcp` acts. */
  token?: string;
  model: ModelSettings;
  neo4j: Neo4jSettings;
}

/** It lets in a page of a debate for every request that the rate does. So whoever has raised the rate or turned it off keeps that. */
function defaultCostLimit(rateLimit: number): number {
  return rateLimit && Math.max(20_000_000, 3_000 * rateLimit);
}

function tokenSettings(env: Environment): Omit<TokenSettings, 'dataDirectory'> {
  return {
    jwtSecret: env.REASONGRAPH_JWT_SECRET,
    jwksUrl: env.REASONGRAPH_JWKS_URL,
    issuer: env.REASONGRAPH_JWT_ISSUER,
    audience: env.REASONGRAPH_JWT_AUDIENCE,
    subjectClaim: env.REASONGRAPH_JWT_SUBJECT_CLAIM,
    rolesClaim: env.REASONGRAPH_JWT_ROLES_CLAIM,
    defaultRole: env.REASONGRAPH_JWT_DEFAULT_ROLE,
    requiredClaims: env.REASONGRAPH_JWT_REQUIRED_CLAIMS,
  };
}

/** An issuer that is only a name has no page to send people to. They then paste a token. */
function signOnSettings(env: Environment): SignOn | undefined {
  const { REASONGRAPH_JWT_ISSUER: issuer = '', REASONGRAPH_JWT_AUDIENCE: audience = '' } = env;
  if (!env.REASONGRAPH_JWKS_URL || !/^https?:\/\//.test(issuer) || !URL.canParse(issuer)) return undefined;
  return {
    issuer,
    audience,
    clientId: env.REASONGRAPH_OIDC_CLIENT_ID ?? audience,
    parameters: env.REASONGRAPH_OIDC_PARAMETERS,
    origins: [new URL(issuer).origin, ...env.REASONGRAPH_OIDC_ORIGINS],
  };
}

export function readSettings(variables: NodeJS.ProcessEnv): Settings {
  const env = readEnvironment(variables);
  const dataDirectory = resolve(env.REASONGRAPH_DATA_DIR);
  const cacheDirectory = resolve(env.REASONGRAPH_CACHE_DIR);
  return {
    host: env.HOST,
    port: env.PORT,
    dataDirectory,
    logLevel: env.REASONGRAPH_LOG_LEVEL,
    writeTimeoutMs: env.REASONGRAPH_WRITE_TIMEOUT * 1000,
    writeQueue: env.REASONGRAPH_WRITE_QUEUE,
    cacheBytes: env.REASONGRAPH_CACHE_MB * MEGABYTE * (1 - ANSWERS_SHARE),
    responseCacheBytes: env.REASONGRAPH_CACHE_MB * MEGABYTE * ANSWERS_SHARE,
    ...tokenSettings(env),
    signOn: signOnSettings(env),
    token: env.REASONGRAPH_TOKEN?.trim().replace(/^Bearer\s+/i, ''),
    admission: {
      requireToken: env.REASONGRAPH_REQUIRE_TOKEN,
      corsOrigins: env.REASONGRAPH_CORS_ORIGINS,
      rateLimit: env.REASONGRAPH_RATE_LIMIT,
      costLimit: env.REASONGRAPH_COST_LIMIT ?? defaultCostLimit(env.REASONGRAPH_RATE_LIMIT),
      socketOperations: env.REASONGRAPH_SOCKET_OPERATIONS,
      proxies: env.REASONGRAPH_PROXIES,
    },
    receiptKey: env.REASONGRAPH_RECEIPT_KEY,
    judge: env.REASONGRAPH_JUDGE && {
      provider: env.REASONGRAPH_JUDGE,
      model: env.REASONGRAPH_JUDGE_MODEL,
      url: env.REASONGRAPH_JUDGE_URL,
      apiKey: judgeKeyOf(env),
      timeoutMs: env.REASONGRAPH_JUDGE_TIMEOUT * 1000,
      maxTokens: env.REASONGRAPH_JUDGE_MAX_TOKENS,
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
