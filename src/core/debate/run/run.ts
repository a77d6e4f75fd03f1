import { lstat, mkdir, realpath } from 'node:fs/promises';
import type { Clock } from '../../agents/retry.ts';
import type { Access, OpenSession } from '../../agents/session.ts';
import type { Conversation } from '../../contract/conversation.ts';
import type { DebateChange, DebateState } from '../../contract/debate-view.ts';
import type { Entry } from '../../contract/entry.ts';
import { RiffError } from '../../contract/errors.ts';
import { limits } from '../../contract/limits.ts';
import { EVERYONE } from '../../contract/message.ts';
import { PRIVATE_FOLDER } from '../../system/files.ts';
import { appendRecord } from '../../system/jsonl.ts';
import { acquireLock, type Lock } from '../../system/lock.ts';
import { budgetFailure, progressOf, type Standing, stateOf } from '../progress.ts';
import type { Place } from '../store/catalog.ts';
import { announceChange, conversationReader, editConversation } from '../store/conversation-file.ts';
import { DebateReader } from '../store/debate-reader.ts';
import { blankTurn, draftOf } from '../store/entries.ts';
import { lowerAllFlags } from '../store/flags.ts';
import { removeJournal } from '../store/journal.ts';
import { layout, RUN_LOCK } from '../store/layout.ts';
import { realSupportFolders } from '../support-folders.ts';
import { askJudge, type JudgeProfile } from '../verdict/judge.ts';
import { judgeOf } from '../view.ts';
import { orchestrate, type Stage } from './orchestrator.ts';
import { Recorder } from './recorder.ts';
import { Steering } from './steering.ts';

export interface RunOptions {
  /** Rounds to add. */
  more?: number;
  /** Give up the turn that failed, or else the one that is due. */
  skip?: boolean;
  verdict?: Stage['verdict'];
}

export interface RunNeeds {
  open: OpenSession;
  clock: Clock;
  basePrompt: string;
  resumeAfterLimit: boolean;
  /** Asked when the judge is needed, so that Settings can still be changed during a debate. */
  judgeProfile(): Promise<JudgeProfile>;
  /** Aborts when the process is about to end. */
  closing: AbortSignal;
  publish(change: DebateChange): void;
}

/** A debate that this process holds the lock of. */
export interface Run {
  recorder: Recorder;
  steering: Steering;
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
  for (const entry of recovered) await appendRecord(layout(folder).transcript, entry);
  await Promise.all(journals.map((name) => removeJournal(folder, name)));
  return { ...debate, entries: [...debate.entries, ...recovered] };
}

/** After an early end, the rounds count from there, and are sure to be played. */
function withMoreRounds(conversation: Conversation, entries: Entry[], more: number): Conversation {
  const { round, rounds, due } = progressOf(conversation, entries);
  const maxRounds = (due.length > 0 ? rounds : round) + more;
  if (maxRounds > limits.rounds)
    throw new RiffError('INVALID', `A debate has at most ${limits.rounds} rounds.`);
  return { ...conversation, maxRounds, minRounds: due.length > 0 ? conversation.minRounds : round + 1 };
}

function skipTurn(standing: Standing, recorder: Recorder) {
  const progress = progressOf(standing.conversation, standing.entries);
  const state = stateOf(standing, false);
  const agent = progress.due.find(({ id }) => state.phase !== 'paused' || id === state.speakerID);
  return agent && recorder.commit({ ...draftOf(blankTurn(agent, progress), '', new Date()), skipped: true });
}

async function prepare(
  { id, folder }: Place,
  lock: Lock,
  options: RunOptions,
  needs: RunNeeds,
): Promise<Run> {
  await lowerAllFlags(folder);
  const writeFolder = await makeFilesFolder(folder);
  const debate = await mendAfterCrash(folder);
  // A message after an early end is worth one more round, not all those that were left.
  const reopens =
    progressOf(debate.conversation, debate.entries).settled &&
    debate.queued.some(({ to }) => to === EVERYONE);
  const more = options.more ?? (reopens ? 1 : 0);
  await editConversation(folder, (conversation) => ({
    ...(more ? withMoreRounds(conversation, debate.entries, more) : conversation),
    status: 'running',
    basePrompt: conversation.basePrompt ?? needs.basePrompt,
  }));
  const recorder = new Recorder(debate, needs.publish, needs.closing);
  const steering = new Steering(folder, recorder);
  const readConversation = conversationReader(folder);
  const standingNow = async () => ({ conversation: await readConversation(), ...recorder.snapshot() });

  const accessOf = async (conversation: Conversation): Promise<Access> => ({
    writeFolder,
    readFolders: await realSupportFolders(conversation, id),
    webSearch: conversation.webSearch ?? false,
  });

  async function judge(standing: Standing, onDemand: boolean): Promise<void> {
    const tell = async (working: boolean) => {
      await steering.setJudging(working);
      needs.publish({ type: 'head', head: { judge: judgeOf(recorder.snapshot(), working) } });
    };
    const refusal = onDemand ? undefined : budgetFailure(standing);
    if (!refusal) await tell(true);
    const setting = { ...needs, ...standing, scratchParent: layout(folder).run, refusal };
    await recorder.commitJudging(await steering.during((signal) => askJudge({ ...setting, signal })), () =>
      tell(true),
    );
    await tell(false);
  }

  async function perform(): Promise<DebateState> {
    needs.closing.addEventListener('abort', steering.stop);
    if (needs.closing.aborted) steering.stop();
    try {
      if (options.skip) await skipTurn(await standingNow(), recorder);
      await orchestrate({ ...needs, ...options, readConversation, accessOf, recorder, steering, judge });
      return stateOf(await standingNow(), false);
    } finally {
      needs.closing.removeEventListener('abort', steering.stop);
      await recorder.close();
      // Nothing depends on `status`, and a full disk must not keep the lock held.
      await editConversation(folder, (conversation) => ({ ...conversation, status: 'stopped' })).catch(
        () => {},
      );
      await lock.release();
      await announceChange(folder);
    }
  }
  return { recorder, steering, perform };
}

/** Takes the lock and readies the folder. The caller must then call `perform`. */
export async function openRun({ id, folder }: Place, options: RunOptions, needs: RunNeeds): Promise<Run> {
  const lock = await acquireLock(layout(folder).run, RUN_LOCK);
  if (typeof lock === 'number') {
    const fix = `\`riff debate stop ${id.slice(0, 8)}\` stops it`;
    throw new RiffError('CONFLICT', `This debate is already running, in process ${lock}. ${fix}.`);
  }
  try {
    return await prepare({ id, folder }, lock, options, needs);
  } catch (error) {
    await lock.release();
    throw error;
  }
}
