import { PublicError } from './errors.js';

export const MEGABYTE = 1024 * 1024;

const REQUEST_STEPS = 100_000_000;

export const LIMITS = {
  idBytes: 256,
  textCharacters: 50_000,
  labelCharacters: 2_000,
  searchCharacters: 1_000,
  scanCharacters: 100_000,
  waitingTexts: 10_000,
  listItems: 1_000,
  openInvitations: 1_000,
  questionOptions: 1_000,
  restoreDays: 30,
  pageSize: 200,
  mapSize: 10_000,
  explainStatements: 20_000,
  requestSteps: REQUEST_STEPS,
  /** The same limit, under the name that it has when an explanation reaches it. */
  explainSteps: REQUEST_STEPS,
  answerValues: 1_000_000,
  answerBytes: 48 * MEGABYTE,
  queryDepth: 20,
  queryAliases: 50,
  queryCost: 1_000_000,
  queryNames: 1_000,
  queryTokens: 50_000,
  longRequests: 100,
  requestBytes: MEGABYTE,
  importBytes: 20 * MEGABYTE,
  workbookBytes: 50 * MEGABYTE,
  importStatements: 200_000,
} as const;

export type LimitName = keyof typeof LIMITS;

export function limitExceeded(limit: LimitName, subject: string): PublicError {
  return settingExceeded(limit, LIMITS[limit], subject);
}

/** For a limit whose value is the operator's choice. */
export function settingExceeded(limit: string, value: number, subject: string): PublicError {
  const message = `${subject} is over the limit ${limit}, which is ${value.toLocaleString('en')}.`;
  return new PublicError('LIMIT_EXCEEDED', message, { limit, value });
}
