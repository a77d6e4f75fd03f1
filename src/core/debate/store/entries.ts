import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Agent } from '../../contract/conversation.ts';
import { type Entry, entrySchema } from '../../contract/entry.ts';
import type { LiveTurn } from '../../contract/live-turn.ts';
import { type Problem, toStoredDate } from '../../contract/stored.ts';
import { pathWithin } from '../../system/files.ts';
import { TRANSCRIPT_FILE } from './layout.ts';

/** An entry that has no number yet: the transcript gives it one. */
export const draftSchema = entrySchema.omit({ turn: true });
export type EntryDraft = z.infer<typeof draftSchema>;

/** Unreadable lines count, so that mending one by hand does not give two turns the same number. */
export function nextTurnNumber({ entries, problems }: { entries: Entry[]; problems: Problem[] }): number {
  const lines = entries.length + problems.filter(({ file }) => file === TRANSCRIPT_FILE).length;
  return entries.reduce((highest, { turn }) => Math.max(highest, turn), lines) + 1;
}

export const blankTurn = (
  agent: Agent,
  { round, answers }: { round: number; answers?: number },
): LiveTurn => ({
  id: randomUUID(),
  round,
  speakerID: agent.id,
  speakerName: agent.name,
  runtime: agent.runtime,
  startedAt: new Date().toISOString(),
  text: '',
  tools: [],
  ...(answers === undefined ? {} : { answers }),
});

/** Attachments come from the turn's own tool calls, so turns that run side by side never get each other's. */
export function draftOf(turn: LiveTurn, filesFolder: string, finishedAt: Date): EntryDraft {
  const written = turn.tools
    .filter(({ kind, status }) => kind === 'write' && status === 'done')
    .flatMap(({ target }) => pathWithin(filesFolder, target) || []);
  const tools = turn.tools.map((tool) =>
    tool.status === 'running' ? { ...tool, status: 'failed' as const } : tool,
  );
  return {
    id: turn.id,
    round: turn.round,
    speakerID: turn.speakerID,
    speakerName: turn.speakerName,
    runtime: turn.runtime,
    startedAt: toStoredDate(new Date(turn.startedAt)),
    finishedAt: toStoredDate(finishedAt),
    text: turn.text.trim(),
    ...(turn.answers === undefined ? {} : { answers: turn.answers }),
    attachments: [...new Set(written)].map((path) => ({ path: `files/${path}` })),
    ...(tools.length ? { tools } : {}),
  };
}

/** A context that matches no session, so that the role's next turn opens a new one. */
export const NO_SESSION = { setup: '', throughTurn: 0 };

/** Nobody knows how much of the prompt the CLI kept. */
export const draftAfterCrash = (turn: LiveTurn, filesFolder: string, writtenAt: Date): EntryDraft => ({
  ...draftOf(turn, filesFolder, writtenAt),
  interrupted: true,
  notice: 'Riff closed during this turn.',
  context: NO_SESSION,
});
