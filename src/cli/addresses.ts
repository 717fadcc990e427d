import { readSettings } from '../app/settings.js';

/** Where people reach the service: the address that was given, or this machine's. */
export function originOf(url: string | undefined): string {
  return url?.replace(/\/$/, '') ?? `http://127.0.0.1:${readSettings(process.env).port}`;
}
