import { join } from 'node:path';

export const CONVERSATION_FILE = 'conversation.json';
export const TRANSCRIPT_FILE = 'transcript.jsonl';
export const RUN_LOCK = 'run';

/** Where a conversation keeps what. */
export const layout = (folder: string) => ({
  conversation: join(folder, CONVERSATION_FILE),
  transcript: join(folder, TRANSCRIPT_FILE),
  files: join(folder, 'files'),
  agents: join(folder, 'agents'),
  /** What is under way: locks, turns in flight, requests from other processes. */
  run: join(folder, '.run'),
});

export const conversationsFolder = (home: string) => join(home, 'conversations');
