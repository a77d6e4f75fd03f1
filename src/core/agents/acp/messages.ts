// The part of the Agent Client Protocol (version 1) that Riff reads.
import { z } from 'zod';
import type { Usage } from '../../contract/entry.ts';

const text = z.string().nullish();
const count = z.number().nullish();

export const envelope = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ code: z.number(), message: z.string(), data: z.unknown().optional() }).optional(),
});

export const greeting = z.object({
  protocolVersion: z.number(),
  agentInfo: z.object({ version: text }).nullish(),
  agentCapabilities: z
    .object({
      loadSession: z.boolean().nullish(),
      mcpCapabilities: z.object({ http: z.boolean().nullish() }).nullish(),
    })
    .nullish(),
});

const choice = z.object({ value: z.string(), name: z.string() });
const configOption = z.object({
  id: z.string(),
  category: text,
  currentValue: z.unknown(),
  options: z
    .array(z.union([choice, z.object({ options: z.array(choice) }).transform(({ options }) => options)]))
    .transform((groups) => groups.flat())
    .default([]),
});

/** Newer agents list their models in `configOptions`, and older ones in `models`. */
export const session = z
  .object({
    sessionId: text,
    configOptions: z.array(configOption).nullish(),
    models: z
      .object({
        currentModelId: text,
        availableModels: z.array(z.object({ modelId: z.string(), name: z.string() })),
      })
      .nullish(),
  })
  .nullish()
  .transform((answer) => answer ?? {});
export type Session = z.infer<typeof session>;

export const toolCall = z.object({
  toolCallId: z.string(),
  title: text,
  kind: text,
  status: text,
  locations: z.array(z.object({ path: z.string() })).nullish(),
});
export type ToolCall = z.infer<typeof toolCall>;

export const notification = z.object({
  sessionId: z.string(),
  update: z.looseObject({ sessionUpdate: z.string() }),
});
export const chunk = z.object({
  content: z.object({ text }),
  messageId: text,
  _meta: z.object({ retry: z.unknown().optional() }).nullish(),
});
export const spending = z.object({ cost: z.object({ amount: z.number(), currency: z.string() }).nullish() });

export const permissionRequest = z.object({
  toolCall,
  options: z.array(z.object({ optionId: z.string(), kind: z.string() })),
});
export const readRequest = z.object({ path: z.string(), line: count, limit: count });

const usage = z
  .object({
    inputTokens: z.number(),
    outputTokens: z.number(),
    totalTokens: z.number(),
    thoughtTokens: count,
    cachedReadTokens: count,
    cachedWriteTokens: count,
  })
  .transform(({ inputTokens, outputTokens, totalTokens, ...rest }): Usage => {
    const cached = (rest.cachedReadTokens ?? 0) + (rest.cachedWriteTokens ?? 0);
    // Some agents count cached tokens as input and some beside it, which only the total tells.
    const beside = totalTokens >= inputTokens + outputTokens + cached;
    return {
      inputTokens: inputTokens + (beside ? cached : 0),
      cachedTokens: rest.cachedReadTokens ?? 0,
      outputTokens: outputTokens + (rest.thoughtTokens ?? 0),
    };
  });
export const promptAnswer = z.object({ stopReason: z.string(), usage: usage.nullish().catch(undefined) });
