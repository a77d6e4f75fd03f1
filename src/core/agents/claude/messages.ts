// The parts of Claude Code's stream-json output that Riff reads, and what its errors mean.
import { z } from 'zod';
import { addUsage, type Usage } from '../../contract/entry.ts';
import type { FailureKind } from '../../contract/failure-kinds.ts';

const text = z.string().nullish();
const count = z.number().catch(0);

export const envelope = z.object({ type: z.string(), subtype: text, session_id: text }).catch({ type: '' });

export const controlResponse = z.object({
  response: z.object({ request_id: z.string(), response: z.unknown().optional(), error: text }),
});
export const controlRequest = z.object({ request_id: z.string() });

export const greeting = z.object({
  claude_code_version: z.string().optional(),
  account: z
    .object({ subscriptionType: text, tokenSource: text, apiKeySource: text, apiProvider: text })
    .default({}),
  models: z
    .array(
      z.object({
        value: z.string(),
        resolvedModel: text,
        displayName: z.string(),
        supportedEffortLevels: z.array(z.string()).default([]),
      }),
    )
    .default([]),
});
export type Greeting = z.infer<typeof greeting>;

export const streamEvent = z.object({
  event: z.object({
    type: z.string(),
    message: z.object({ id: z.string(), model: text }).optional(),
    delta: z.object({ text, stop_reason: text }).optional(),
  }),
});

const block = z.object({
  type: z.string(),
  text,
  id: text,
  name: text,
  input: z.object({ file_path: text, pattern: text, query: text }).optional().catch(undefined),
  tool_use_id: text,
  is_error: z.boolean().nullish(),
});
export type Block = z.infer<typeof block>;

export const chatMessage = z.object({
  error: text,
  message: z.object({
    id: text,
    model: text,
    content: z.union([z.array(block), z.string().transform((): Block[] => [])]),
  }),
});

export const apiRetry = z.object({
  error: text,
  error_status: z.number().nullish(),
  retry_delay_ms: count,
  usage_limit: z.object({ resets_at: z.number() }).nullish(),
});

export const status = z.object({ status: text });

export const rateLimit = z.object({
  rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().nullish() }),
});

export const result = z.object({
  is_error: z.boolean(),
  result: text,
  errors: z.array(z.string()).default([]),
  terminal_reason: text,
  startup_failure_reason: text,
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
    })
    .nullish(),
  model_usage_since_last_result: z
    .record(
      z.string(),
      z.object({
        inputTokens: count,
        outputTokens: count,
        cacheReadInputTokens: count,
        cacheCreationInputTokens: count,
        costUSD: z.number().optional(),
      }),
    )
    .nullish(),
});
export type Result = z.infer<typeof result>;

/** `total_cost_usd` is left alone: it adds up over the session, and only sometimes across a resume. */
export function usageOf({ usage, model_usage_since_last_result: byModel }: Result): Usage | undefined {
  if (byModel) {
    return Object.values(byModel).reduce<Usage | undefined>(
      (total, used) =>
        addUsage(total, {
          inputTokens: used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens,
          cachedTokens: used.cacheReadInputTokens,
          outputTokens: used.outputTokens,
          costUSD: used.costUSD,
        }),
      undefined,
    );
  }
  if (!usage) return undefined;
  return {
    inputTokens: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    cachedTokens: usage.cache_read_input_tokens,
    outputTokens: usage.output_tokens,
  };
}

/** By an `error` code, a `terminal_reason` or a `startup_failure_reason`. */
export const failureKinds: Record<string, FailureKind> = {
  authentication_failed: 'sign-in',
  oauth_org_not_allowed: 'sign-in',
  account_on_hold: 'sign-in',
  verification_required: 'sign-in',
  cloud_credential_error: 'sign-in',
  billing_error: 'usage-limit',
  rate_limit: 'usage-limit',
  five_hour_line_reached: 'usage-limit',
  overloaded: 'overload',
  server_error: 'overload',
  model_not_found: 'unknown-model',
  prompt_too_long: 'context-full',
  blocking_limit: 'context-full',
  rapid_refill_breaker: 'context-full',
  resume_target_not_found: 'session-gone',
  session_held_by_background: 'session-gone',
  gateway_signin_required: 'sign-in',
  org_signin_ended: 'sign-in',
  cli_version_too_old: 'too-old',
};

export const mcpRequest = z.object({
  request_id: z.string(),
  request: z.object({
    subtype: z.literal('mcp_message'),
    message: z.object({
      id: z.unknown().optional(),
      method: z.string().optional(),
      params: z.unknown().optional(),
    }),
  }),
});
export type McpRequest = z.infer<typeof mcpRequest>;
