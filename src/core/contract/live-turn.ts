import { z } from 'zod';
import { toolUseSchema } from './entry.ts';
import { runtimeSchema } from './runtime.ts';

/** Why nothing is streaming. `until` is an ISO date to count down to, where one is known. */
const waitSchema = z.object({ reason: z.string(), until: z.string().optional() });
export type Wait = z.infer<typeof waitSchema>;

/** What happens during a turn, the same for every runtime. */
export const turnEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  /** The reply starts again: only the first `keep` UTF-16 units of the text so far stand. */
  z.object({ type: z.literal('restart'), keep: z.int() }),
  /** A tool call began or, sent again with the same id, ended. */
  z.object({ type: z.literal('tool'), tool: toolUseSchema }),
  /** Holds until the next text or tool event, or the next wait. */
  z.object({ type: z.literal('wait'), wait: waitSchema.optional() }),
  /** The reply is over, and waits for earlier seats to be recorded. */
  z.object({ type: z.literal('done') }),
]);
export type TurnEvent = z.infer<typeof turnEventSchema>;

/** A turn in flight. Its entry will have the same id. */
export const liveTurnSchema = z.object({
  id: z.string(),
  round: z.int(),
  speakerID: z.string(),
  speakerName: z.string(),
  runtime: runtimeSchema,
  startedAt: z.string(),
  text: z.string(),
  tools: z.array(toolUseSchema),
  wait: waitSchema.optional(),
  done: z.boolean().optional(),
  /** As in an entry. */
  answers: z.int().optional(),
});
export type LiveTurn = z.infer<typeof liveTurnSchema>;

export function applyTurnEvent<T extends Pick<LiveTurn, 'text' | 'tools' | 'wait' | 'done'>>(
  turn: T,
  event: TurnEvent,
): T {
  switch (event.type) {
    case 'text':
      return { ...turn, text: turn.text + event.text, wait: undefined };
    case 'restart':
      return { ...turn, text: turn.text.slice(0, event.keep) };
    case 'tool': {
      const index = turn.tools.findIndex(({ id }) => id === event.tool.id);
      const tools = index < 0 ? [...turn.tools, event.tool] : turn.tools.with(index, event.tool);
      return { ...turn, tools, wait: undefined };
    }
    case 'done':
      return { ...turn, done: true, wait: undefined };
    case 'wait':
      return { ...turn, wait: event.wait };
  }
}
