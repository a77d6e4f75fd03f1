import { realpath } from 'node:fs/promises';
import type { Conversation } from '../../contract/conversation.ts';
import type { Entry } from '../../contract/entry.ts';
import { messageOf, RiffError } from '../../contract/errors.ts';
import type { LiveTurn } from '../../contract/live-turn.ts';
import { fileStamp, listNames } from '../../system/files.ts';
import { lockHolder } from '../../system/lock.ts';
import { conversationReader } from './conversation-file.ts';
import { draftAfterCrash } from './entries.ts';
import { isJournal, type Journal, journalReader } from './journal.ts';
import { layout, RUN_LOCK } from './layout.ts';
import { nextTurnNumber, type Transcript, transcriptReader } from './transcript.ts';

export interface StoredDebate extends Transcript {
  folder: string;
  conversation: Conversation;
  /** A live process holds its lock. */
  running: boolean;
  live: LiveTurn[];
}

/** Follows a conversation's folder without ever writing to it. Calls must not overlap. */
export class DebateReader {
  private readonly readConversation;
  private readTranscript;
  private journals = new Map<string, () => Promise<Journal | undefined>>();
  private last = { stamp: '', running: false };

  constructor(private readonly folder: string) {
    this.readConversation = conversationReader(folder);
    this.readTranscript = transcriptReader(folder);
  }

  /** Turns that a dead process left in flight come back as the interrupted entries that the next run will append. */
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

  private async recover(transcript: Transcript, unrecorded: Journal[]): Promise<Entry[]> {
    if (unrecorded.length === 0) return [];
    const { files } = layout(await realpath(this.folder));
    const first = nextTurnNumber(transcript);
    return unrecorded.map(({ turn, writtenAt }, index) => ({
      turn: first + index,
      ...draftAfterCrash(turn, files, writtenAt),
    }));
  }

  private async readFiles(heedLock = true) {
    const { folder } = this;
    const paths = layout(folder);
    const conversation = await this.readConversation();
    // Journals before the transcript: one that vanishes in between has become an entry by then.
    const names = (await listNames(paths.run)).sort();
    const running = heedLock && (await lockHolder(paths.run, RUN_LOCK, names)) !== undefined;
    this.journals = new Map(
      names.filter(isJournal).map((name) => [name, this.journals.get(name) ?? journalReader(folder, name)]),
    );
    const journals = await Promise.all([...this.journals.values()].map((read) => read()));

    // A run only appends. A change at any other time may be an edit by hand, anywhere in the file.
    const stamp = await fileStamp(paths.transcript);
    if (stamp !== this.last.stamp && !running && !this.last.running)
      this.readTranscript = transcriptReader(folder);
    this.last = { stamp, running };
    const transcript = await this.readTranscript(running).catch((error) => {
      throw new RiffError('UNREADABLE', `Cannot read ${paths.transcript}: ${messageOf(error)}`);
    });

    const unrecorded = journals.filter(
      (journal): journal is Journal =>
        !!journal && !transcript.entries.some(({ id }) => id === journal.turn.id),
    );
    const debate: StoredDebate = { ...transcript, folder, conversation, running, live: [] };
    return { debate, unrecorded };
  }
}
