import type { Context } from 'hono';
import { httpStatuses, RiffError } from '../../core/contract/errors.ts';

export const errorStatuses = {
  ...httpStatuses,
  UNAUTHORIZED: 401,
  TOO_LARGE: 413,
  UNSUPPORTED_TYPE: 415,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  PAUSED: 503,
} as const;

/** A request that is turned away before it reaches the board. */
export class Refusal extends Error {
  constructor(
    readonly code: keyof typeof errorStatuses,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export const unauthorized = (message: string) =>
  new Refusal('UNAUTHORIZED', message, { 'WWW-Authenticate': 'Bearer' });

/** Only Riff's own messages reach a caller. Any other goes to the daemon's log. */
export function errorReply(error: Error, context: Context): Response {
  if (error instanceof Refusal)
    return context.json({ error: error.message, code: error.code }, errorStatuses[error.code], error.headers);
  if (error instanceof RiffError) {
    const fields = Object.keys(error.fields).some(Boolean) ? error.fields : undefined;
    return context.json({ error: error.message, code: error.code, fields }, errorStatuses[error.code]);
  }
  console.error(new Date().toISOString(), error);
  return errorReply(new Refusal('INTERNAL', "Riff could not do that. The daemon's log says why."), context);
}
