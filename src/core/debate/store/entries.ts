import type { Entry } from '../../contract/entry.ts';
import type { LiveTurn } from '../../contract/live-turn.ts';
import { toStoredDate } from '../../contract/stored.ts';
import { pathWithin } from '../../system/files.ts';

/** An entry that has no number yet: the transcript gives it one. */
export type EntryDraft = { [Key in keyof Entry as Key extends 'turn' ? never : Key]: Entry[Key] };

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
    attachments: [...new Set(written)].map((path) => ({ path: `files/${path}` })),
    ...(tools.length ? { tools } : {}),
  };
}

/** Nobody knows how much of the prompt the CLI kept, so the entry's context matches no session. */
export const draftAfterCrash = (turn: LiveTurn, filesFolder: string, writtenAt: Date): EntryDraft => ({
  ...draftOf(turn, filesFolder, writtenAt),
  interrupted: true,
  notice: 'Riff closed during this turn.',
  context: { setup: '', throughTurn: 0 },
});
