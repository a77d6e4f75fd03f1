// The parts of the `codex app-server` protocol that Riff reads, and what its errors mean.
import { z } from 'zod';
import type { Failure } from '../../contract/failure.ts';
import type { FailureKind } from '../../contract/failure-kinds.ts';

const text = z.string().nullish();

export const envelope = z
  .object({
    id: z.union([z.string(), z.number()]).nullish(),
    method: text,
    params: z.unknown().optional(),
    result: z.unknown().optional(),
    error: z.object({ code: z.number(), message: z.string() }).nullish(),
  })
  .catch({});

export const greeting = z.object({ userAgent: z.string() });

export const config = z.object({
  config: z.object({
    model: text,
    model_provider: text,
    openai_base_url: text,
    mcp_servers: z.record(z.string(), z.unknown()).nullish(),
    model_providers: z.record(z.string(), z.object({ env_key: text })).nullish(),
  }),
});
export type Config = z.infer<typeof config>['config'];

export const account = z.object({
  account: z.object({ type: z.string() }).nullish(),
  requiresOpenaiAuth: z.boolean(),
});
export type Account = z.infer<typeof account>;

export const skills = z.object({
  data: z.array(z.object({ skills: z.array(z.object({ path: z.string() })) })),
});

export const models = z.object({
  data: z.array(
    z.object({
      model: z.string(),
      displayName: z.string(),
      isDefault: z.boolean(),
      supportedReasoningEfforts: z.array(z.object({ reasoningEffort: z.string() })),
    }),
  ),
});

export const thread = z.object({ thread: z.object({ id: z.string() }), model: z.string() });

export const item = z.object({
  turnId: z.string(),
  item: z.object({ type: z.string(), id: z.string(), text, query: text }),
});

export const delta = z.object({ delta: z.string() });
export const rerouted = z.object({ toModel: z.string() });
export const toolCall = z.object({ callId: z.string(), tool: z.string(), arguments: z.unknown() });

const tokens = z.object({
  totalTokens: z.number(),
  inputTokens: z.number(),
  cachedInputTokens: z.number(),
  outputTokens: z.number(),
});
export const tokenUsage = z.object({
  turnId: z.string(),
  tokenUsage: z.object({ total: tokens, last: tokens }),
});

const limitWindow = z.object({ usedPercent: z.number(), resetsAt: z.number().nullish() }).nullish();
export const rateLimits = z.object({
  rateLimits: z.object({ primary: limitWindow, secondary: limitWindow }),
});

const turnError = z.object({
  message: z.string(),
  additionalDetails: text,
  codexErrorInfo: z
    .union([z.string(), z.record(z.string(), z.object({ httpStatusCode: z.number().nullish() }))])
    .nullish()
    .catch(null),
});
export const error = z.object({ error: turnError, willRetry: z.boolean() });
export const turn = z.object({
  turn: z.object({ id: z.string(), status: z.string(), error: turnError.nullish() }),
});

const failureKinds: Record<string, FailureKind> = {
  unauthorized: 'sign-in',
  usageLimitExceeded: 'usage-limit',
  rateLimitExceeded: 'usage-limit',
  apiKeySpendLimitExceeded: 'usage-limit',
  projectSpendLimitExceeded: 'usage-limit',
  organizationSpendLimitExceeded: 'usage-limit',
  serverOverloaded: 'overload',
  internalServerError: 'overload',
  flexUnavailable: 'overload',
  modelNotFound: 'unknown-model',
  contextWindowExceeded: 'context-full',
};

function kindOfStatus(status?: number | null): FailureKind {
  if (status === 401 || status === 403) return 'sign-in';
  if (status === 402 || status === 429) return 'usage-limit';
  return !status || status === 408 || status >= 500 ? 'overload' : 'other';
}

export function failureFrom({
  message,
  additionalDetails,
  codexErrorInfo: info,
}: z.infer<typeof turnError>): Failure {
  const words = additionalDetails || message;
  if (info && typeof info === 'object') {
    return { kind: kindOfStatus(Object.values(info)[0]?.httpStatusCode), message: words };
  }
  // These have no code of their own.
  const byWords = /^stream disconnected/.test(words)
    ? 'overload'
    : /^Missing environment variable/.test(words)
      ? 'sign-in'
      : 'other';
  return { kind: failureKinds[info ?? ''] ?? byWords, message: words };
}
