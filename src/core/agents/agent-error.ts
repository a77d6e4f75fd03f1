import { messageOf } from '../contract/errors.ts';
import type { Failure } from '../contract/failure.ts';
import type { FailureKind } from '../contract/failure-kinds.ts';

/** How long a CLI has to answer a question about itself. */
export const PROBE_MS = 20_000;

export class AgentError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}

export const failureOf = (error: unknown): Failure => ({
  kind: error instanceof AgentError ? error.kind : 'other',
  message: messageOf(error),
});
