// Server-sent events, read from the board's own table and so from every process.
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { ownerOf } from '../../core/board/actor.ts';
import { followEvents, lastEventID, type StoredEvent } from '../../core/board/events.ts';
import { getProject } from '../../core/board/find-project.ts';
import { nameSchema } from '../../core/contract/board-input.ts';
import { invalidField } from '../../core/contract/errors.ts';
import { limits } from '../../core/contract/limits.ts';
import { Refusal } from './refusal.ts';
import { type Call, route } from './route.ts';

const HEARTBEAT_MS = 15_000;
/** How soon a quiet stream ends once its caller would be refused. A busy one is asked before each batch. */
const RECHECK_MS = 250;
const NOT_AN_ID = 'Expected the id of an event, a whole number.';

const openStreams = new Map<string, number>();

const frame = ({ id, type, timestamp, data }: StoredEvent) =>
  `event: ${type}\nid: ${id}\ndata: {"type":"${type}","timestamp":"${timestamp}","data":${data}}\n\n`;

function resumePoint({ context, query }: Call<unknown, { after?: number }>): number | undefined {
  const header = context.req.header('Last-Event-ID');
  if (!header) return query.after;
  if (!/^\d{1,15}$/.test(header)) throw invalidField('Last-Event-ID', NOT_AN_ID);
  return Number(header);
}

/** Counts a key's stream until its reply closes. */
function countStream({ actor, context }: Call): void {
  if (actor.kind !== 'key') return;
  const count = (change: number) =>
    openStreams.set(ownerOf(actor), (openStreams.get(ownerOf(actor)) ?? 0) + change);
  if (openStreams.get(ownerOf(actor)) === limits.board.streamsPerKey)
    throw new Refusal('RATE_LIMITED', `This key has ${limits.board.streamsPerKey} streams open. Close one.`, {
      'Retry-After': String(HEARTBEAT_MS / 1000),
    });
  count(1);
  context.env.outgoing.once('close', () => count(-1));
}

export const eventsRoute = route({
  name: 'followEvents',
  summary: 'Follow changes as server-sent events',
  method: 'GET',
  path: '/events',
  scopes: ['events:read'],
  headers: { 'Last-Event-ID': 'Resumes after this event.' },
  query: z.object({
    project_id: nameSchema.optional(),
    after: z.int({ error: NOT_AN_ID }).min(0).optional().describe('As Last-Event-ID. 0 replays everything.'),
  }),
  answer(call) {
    const { store, context, caller, query } = call;
    const { outgoing } = context.env;
    const projectID = query.project_id && getProject(store, query.project_id).id;
    const resumed = resumePoint(call);
    const after = resumed ?? lastEventID(store);
    if (outgoing.destroyed) return context.body(null);
    countStream(call);

    const ended = new AbortController();
    const { signal } = ended;
    outgoing.once('close', () => ended.abort());
    const mayGoOn = () => store.isOpen && !caller.lapse();
    return streamSSE(context, async (stream) => {
      const timers = [
        setInterval(() => outgoing.writableNeedDrain || stream.write(': heartbeat\n\n'), HEARTBEAT_MS),
        setInterval(() => {
          if (mayGoOn()) return;
          ended.abort();
          // A reader that has stalled would never take the end.
          if (outgoing.writableNeedDrain) outgoing.destroy();
        }, RECHECK_MS),
      ];
      const stopTimers = () => timers.forEach(clearInterval);
      signal.addEventListener('abort', stopTimers);
      try {
        // With an id, so that a client which is cut off before its first event still resumes from here.
        await stream.write(resumed === undefined ? `: connected\nid: ${after}\n\n` : ': connected\n\n');
        for await (const events of followEvents(store, { after, projectID, signal })) {
          if (!mayGoOn()) break;
          // Each write waits for the reader, so a slow one holds a batch here and the rest stays on disk.
          for (const event of events) if (!signal.aborted) await stream.write(frame(event));
        }
      } finally {
        stopTimers();
      }
    });
  },
});
