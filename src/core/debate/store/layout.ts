import { join } from 'node:path';

export const TRANSCRIPT_FILE = 'transcript.jsonl';
export const RUN_LOCK = 'run';

/** Where a conversation keeps what. */
export const layout = (folder: string) => ({
  conversation: join(folder, 'conversation.json'),
  transcript: join(folder, TRANSCRIPT_FILE),
  /** Every call on the judge. The two files below are copies of the latest verdict, for people and scripts. */
  verdicts: join(folder, 'verdicts.jsonl'),
  verdictJson: join(folder, 'verdict.json'),
  verdictMarkdown: join(folder, 'verdict.md'),
  inbox: join(folder, 'inbox'),
  files: join(folder, 'files'),
  agents: join(folder, 'agents'),
  /** What is under way: locks, turns in flight, requests from other processes. */
  run: join(folder, '.run'),
});

export const conversationsFolder = (home: string) => join(home, 'conversations');
