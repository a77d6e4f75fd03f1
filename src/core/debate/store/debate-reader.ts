import { realpath } from 'node:fs/promises';
import type { Conversation } from '../../contract/conversation.ts';
import { type Entry, entrySchema } from '../../contract/entry.ts';
import type { LiveTurn } from '../../contract/live-turn.ts';
import type { QueuedMessage } from '../../contract/message.ts';
import type { Problem } from '../../contract/stored.ts';
import { type Judging, judgingSchema } from '../../contract/verdict.ts';
import { listNames } from '../../system/files.ts';
import { type Records, recordReader } from '../../system/jsonl.ts';
import { lockHolder } from '../../system/lock.ts';
import { conversationReader } from './conversation-file.ts';
import { draftAfterCrash, nextTurnNumber } from './entries.ts';
import { type Flag, flagsAmong } from './flags.ts';
import { readInbox } from './inbox.ts';
import { isJournal, type Journal, journalReader } from './journal.ts';
import { layout, RUN_LOCK } from './layout.ts';

export interface StoredDebate {
  folder: string;
  conversation: Conversation;
  entries: Entry[];
  judgings: Judging[];
  /** Why a verdict cannot be saved. Only the process that holds it knows. */
  judgeWait?: string;
  /** One may be in `entries` too, for a moment or after a crash. */
  queued: QueuedMessage[];
  problems: Problem[];
  /** A live process holds its lock. */
  running: boolean;
  flags: Flag[];
  live: LiveTurn[];
}

interface Shortcuts {
  /** Leaves out the start of the transcript. */
  fromByte?: number;
  /** The transcript of a run in this process, if there is one, so that it is not parsed and held a second time. */
  recorded?(): Records<Entry> | undefined;
}

/** Follows a conversation's folder without ever writing to it. Calls must not overlap. */
export class DebateReader {
  private readonly readConversation;
  private readEntries?: (beingWritten: boolean) => Promise<Records<Entry>>;
  private readonly readJudgings;
  private journals = new Map<string, () => Promise<Journal | undefined>>();

  constructor(
    private readonly folder: string,
    private readonly shortcuts: Shortcuts = {},
  ) {
    this.readConversation = conversationReader(folder);
    this.readJudgings = recordReader(layout(folder).verdicts, judgingSchema);
  }

  /** Turns that a dead process left in flight come back as the entries that the next run will append. */
  async read(): Promise<StoredDebate> {
    const { debate, unrecorded } = await this.readFiles();
    if (debate.running) return { ...debate, live: unrecorded.map(({ turn }) => turn) };
    const recovered = await this.recover(debate, unrecorded);
    return recovered.length ? { ...debate, entries: [...debate.entries, ...recovered] } : debate;
  }

  /** For the lock's new holder: what is on disk, and apart from it what a crash left to append. */
  async readForRun(): Promise<{ debate: StoredDebate; recovered: Entry[]; journals: string[] }> {
    const { debate, unrecorded } = await this.readFiles(false);
    return { debate, recovered: await this.recover(debate, unrecorded), journals: [...this.journals.keys()] };
  }

  private async recover(debate: StoredDebate, unrecorded: Journal[]): Promise<Entry[]> {
    if (unrecorded.length === 0) return [];
    const { files } = layout(await realpath(this.folder));
    const first = nextTurnNumber(debate);
    return unrecorded.map(({ turn, draft, writtenAt }, index) => ({
      turn: first + index,
      ...(draft ?? draftAfterCrash(turn, files, writtenAt)),
    }));
  }

  private async readTranscript(running: boolean): Promise<Records<Entry>> {
    const { fromByte, recorded } = this.shortcuts;
    const held = running && recorded?.();
    if (held) {
      this.readEntries = undefined;
      return held;
    }
    this.readEntries ??= recordReader(layout(this.folder).transcript, entrySchema, fromByte);
    return this.readEntries(running);
  }

  private async readFiles(heedLock = true) {
    const { folder } = this;
    const { run } = layout(folder);
    const [conversation, inbox, names] = await Promise.all([
      this.readConversation(),
      readInbox(folder),
      listNames(run),
    ]);
    const running = heedLock && (await lockHolder(run, RUN_LOCK, names)) !== undefined;
    this.journals = new Map(
      names
        .filter(isJournal)
        .sort()
        .map((name) => [name, this.journals.get(name) ?? journalReader(folder, name)]),
    );
    const journals = await Promise.all([...this.journals.values()].map((read) => read()));
    // The transcript last: a journal or a message that has vanished by now is in it.
    const [transcript, verdicts] = await Promise.all([
      this.readTranscript(running),
      this.readJudgings(running),
    ]);

    const debate: StoredDebate = {
      folder,
      conversation,
      entries: transcript.records,
      judgings: verdicts.records,
      queued: inbox.letters.map(({ message }) => message),
      problems: [
        ...transcript.problems,
        ...verdicts.problems.map(({ position, ...rest }) => rest),
        ...inbox.problems,
      ],
      running,
      flags: running ? flagsAmong(names) : [],
      live: [],
    };
    const unrecorded = journals.filter(
      (journal): journal is Journal => !!journal && !debate.entries.some(({ id }) => id === journal.turn.id),
    );
    return { debate, unrecorded };
  }
}
