import { randomUUID } from 'node:crypto';
import { lstat, mkdir, realpath } from 'node:fs/promises';
import type { OpenSession } from '../../agents/session.ts';
import type { Conversation } from '../../contract/conversation.ts';
import type { DebateChange, DebateState } from '../../contract/debate-view.ts';
import { RiffError } from '../../contract/errors.ts';
import { limits } from '../../contract/limits.ts';
import { PRIVATE_FOLDER } from '../../system/files.ts';
import { acquireLock, type Lock } from '../../system/lock.ts';
import { progressOf, stateOf } from '../progress.ts';
import type { Place } from '../store/catalog.ts';
import { announceChange, conversationReader, editConversation } from '../store/conversation-file.ts';
import { DebateReader } from '../store/debate-reader.ts';
import { draftOf } from '../store/entries.ts';
import { removeJournal } from '../store/journal.ts';
import { layout, RUN_LOCK } from '../store/layout.ts';
import { clearRequests, readRequests } from '../store/requests.ts';
import { appendEntry } from '../store/transcript.ts';
import { orchestrate } from './orchestrator.ts';
import { Recorder } from './recorder.ts';
import type { Clock } from './retry.ts';

const POLL_REQUESTS_MS = 50;

export interface RunOptions {
  /** Rounds to add. */
  more?: number;
  /** Give up the turn that is due. */
  skip?: boolean;
}

export interface RunNeeds {
  open: OpenSession;
  clock: Clock;
  basePrompt: string;
  readFolders: string[];
  resumeAfterLimit: boolean;
  /** Aborts when the process is about to end. */
  closing: AbortSignal;
  publish(change: DebateChange): void;
}

/** A debate that this process holds the lock of. */
export interface Run {
  recorder: Recorder;
  stop(): void;
  /** Resolves, to where the debate then stands, once the lock is free and the CLIs are gone. */
  perform(): Promise<DebateState>;
}

async function makeFilesFolder(folder: string): Promise<string> {
  const { files } = layout(await realpath(folder));
  await mkdir(files, { recursive: true, mode: PRIVATE_FOLDER });
  if ((await lstat(files)).isDirectory()) return files;
  throw new RiffError(
    'INVALID',
    `${files} is a link, so agents would write elsewhere. Make it a plain folder.`,
  );
}

async function mendAfterCrash(folder: string) {
  const { debate, recovered, journals } = await new DebateReader(folder).readForRun();
  for (const entry of recovered) await appendEntry(folder, entry);
  await Promise.all(journals.map((name) => removeJournal(folder, name)));
  return { ...debate, entries: [...debate.entries, ...recovered] };
}

function skipDueTurn(conversation: Conversation, recorder: Recorder) {
  const { round, due } = progressOf(conversation, recorder.entries);
  if (!due[0]) return;
  const { id: speakerID, name: speakerName, runtime } = due[0];
  const now = new Date();
  const turn = { id: randomUUID(), round, speakerID, speakerName, runtime, startedAt: now.toISOString() };
  return recorder.commit({ ...draftOf({ ...turn, text: '', tools: [] }, '', now), skipped: true });
}

async function prepare(folder: string, lock: Lock, options: RunOptions, needs: RunNeeds): Promise<Run> {
  await clearRequests(folder);
  const writeFolder = await makeFilesFolder(folder);
  const debate = await mendAfterCrash(folder);
  await editConversation(folder, (conversation) => {
    const { more } = options;
    const maxRounds = more ? progressOf(conversation, debate.entries).rounds + more : conversation.maxRounds;
    if (more && maxRounds > limits.rounds)
      throw new RiffError('INVALID', `A debate has at most ${limits.rounds} rounds.`);
    return {
      ...conversation,
      maxRounds,
      status: 'running',
      basePrompt: conversation.basePrompt ?? needs.basePrompt,
    };
  });
  const recorder = new Recorder(folder, debate, needs.publish, needs.closing);
  const stopper = new AbortController();
  const stop = () => stopper.abort();

  async function perform(): Promise<DebateState> {
    const readConversation = conversationReader(folder);
    const heedRequests = async () => (await readRequests(folder).catch(() => [])).length > 0 && stop();
    const poll = setInterval(heedRequests, POLL_REQUESTS_MS);
    needs.closing.addEventListener('abort', stop);
    if (needs.closing.aborted) stop();
    try {
      const conversation = await readConversation();
      if (options.skip) await skipDueTurn(conversation, recorder);
      const access = {
        writeFolder,
        readFolders: needs.readFolders,
        webSearch: conversation.webSearch ?? false,
      };
      await orchestrate({ ...needs, readConversation, recorder, access, signal: stopper.signal });
      return stateOf(await readConversation(), recorder.entries, false);
    } finally {
      clearInterval(poll);
      needs.closing.removeEventListener('abort', stop);
      await recorder.close();
      // Nothing depends on `status`, and a full disk must not keep the lock held.
      await editConversation(folder, (conversation) => ({ ...conversation, status: 'stopped' })).catch(
        () => {},
      );
      await lock.release();
      await announceChange(folder);
    }
  }
  return { recorder, stop, perform };
}

/** Takes the lock and readies the folder. The caller must then call `perform`. */
export async function openRun({ id, folder }: Place, options: RunOptions, needs: RunNeeds): Promise<Run> {
  const lock = await acquireLock(layout(folder).run, RUN_LOCK);
  if (typeof lock === 'number') {
    const fix = `\`riff debate stop ${id.slice(0, 8)}\` stops it`;
    throw new RiffError('CONFLICT', `This debate is already running, in process ${lock}. ${fix}.`);
  }
  try {
    return await prepare(folder, lock, options, needs);
  } catch (error) {
    await lock.release();
    throw error;
  }
}
