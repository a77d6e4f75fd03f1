import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '../../contract/conversation.ts';
import type { DebateChange } from '../../contract/debate-view.ts';
import type { Entry } from '../../contract/entry.ts';
import { messageOf, RiffError } from '../../contract/errors.ts';
import type { TurnEvent } from '../../contract/live-turn.ts';
import type { Problem } from '../../contract/stored.ts';
import { type Judging, verdictMarkdown } from '../../contract/verdict.ts';
import { errorCode, PRIVATE_FILE, writeJson, writePrivate } from '../../system/files.ts';
import { appendRecord, type Records, recordLine } from '../../system/jsonl.ts';
import { serial } from '../../system/serial.ts';
import type { Progress } from '../progress.ts';
import { agentFolder } from '../store/conversation-file.ts';
import type { StoredDebate } from '../store/debate-reader.ts';
import { blankTurn, type EntryDraft, nextTurnNumber } from '../store/entries.ts';
import { JournalWriter } from '../store/journal.ts';
import { layout, TRANSCRIPT_FILE } from '../store/layout.ts';

const RETRY_WRITE_MS = 500;

const diskFaults: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
  EACCES: 'its folder is not writable',
  EPERM: 'its folder is not writable',
};

const describeDiskFault = (error: unknown) => diskFaults[errorCode(error) ?? ''] ?? messageOf(error);

async function rescue(path: string, record: object): Promise<string> {
  try {
    const spare = join(await mkdtemp(join(tmpdir(), 'riff-unsaved-')), basename(path));
    await writeFile(spare, recordLine(record), { mode: PRIVATE_FILE });
    return `It is in ${spare}: append that line to ${path} to keep it.`;
  } catch {
    return `Append this line to ${path} to keep it:\n\n${recordLine(record)}`;
  }
}

/** The lock holder's pen: it writes turns down, and only then tells the listener. */
export class Recorder {
  entries: Entry[];
  judgings: Judging[];
  private judgeWait?: string;
  private readonly folder: string;
  private readonly problems: Problem[];
  private nextTurn: number;
  private readonly journals = new Map<string, JournalWriter>();
  private readonly inBackground = serial();

  /** `closing` means that the process is about to end, and can no longer wait for a disk. */
  constructor(
    debate: StoredDebate,
    private readonly publish: (change: DebateChange) => void,
    private readonly closing: AbortSignal,
  ) {
    this.folder = debate.folder;
    this.entries = debate.entries;
    this.problems = debate.problems.filter(({ file }) => file === TRANSCRIPT_FILE);
    this.judgings = debate.judgings;
    this.nextTurn = nextTurnNumber(debate);
  }

  /** As a reader of the file would find it. */
  get transcript(): Records<Entry> {
    return { records: this.entries, problems: this.problems };
  }

  snapshot(): Pick<StoredDebate, 'entries' | 'judgings' | 'judgeWait' | 'live'> {
    const live = [...this.journals.values()].map(({ current }) => current);
    return { entries: this.entries, judgings: this.judgings, judgeWait: this.judgeWait, live };
  }

  /** Resolves once the turn is on disk, so that no prompt is ever sent without a trace. */
  async begin(agent: Agent, progress: Progress) {
    const turn = blankTurn(agent, progress);
    const number = this.nextTurn + this.journals.size;
    const journal = new JournalWriter(this.folder, number, turn);
    this.journals.set(turn.id, journal);
    this.publish({ type: 'turn-started', turn });
    await journal.flush();
    const emit = (event: TurnEvent) => this.emit(turn.id, event);
    const hold = (draft: EntryDraft) => {
      emit({ type: 'done' });
      return journal.hold(draft);
    };
    return { number, current: () => journal.current, emit, hold };
  }

  /** Waits for as long as the disk refuses it. */
  async commit(draft: EntryDraft): Promise<Entry> {
    const entry = await this.append(
      layout(this.folder).transcript,
      { turn: this.nextTurn, ...draft },
      (reason) => this.emit(draft.id, { type: 'wait', wait: { reason } }),
    ).finally(() => this.nextTurn++);
    this.entries = [...this.entries, entry];
    const journal = this.journals.get(entry.id);
    this.journals.delete(entry.id);
    this.publish({ type: 'entry', entry });
    void journal?.discard();
    void this.inBackground(() => this.mirrorSession(entry));
    return entry;
  }

  async commitJudging(judging: Judging, onWait: () => void): Promise<void> {
    const paths = layout(this.folder);
    const saved = await this.append(paths.verdicts, judging, (reason) => {
      this.judgeWait = reason;
      onWait();
    });
    this.judgeWait = undefined;
    this.judgings = [...this.judgings, saved];
    if (!judging.verdict) return;
    await writeJson(paths.verdictJson, judging.verdict);
    await writePrivate(paths.verdictMarkdown, verdictMarkdown(judging.verdict));
  }

  async close(): Promise<void> {
    await Promise.all([...this.journals.values()].map((journal) => journal.flush()));
    await this.inBackground(async () => {});
  }

  private emit(turnID: string, event: TurnEvent): void {
    const journal = this.journals.get(turnID);
    if (!journal) return;
    journal.add(event);
    this.publish({ type: 'turn-event', turnID, event });
  }

  /** Resolves to the record as a reader of the file will see it, with no key left undefined. */
  private async append<T extends object>(
    path: string,
    record: T,
    tell: (reason: string) => void,
  ): Promise<T> {
    for (let told = false; ; told = true) {
      try {
        await appendRecord(path, record);
        return JSON.parse(recordLine(record));
      } catch (error) {
        const fault = `Cannot save this reply: ${describeDiskFault(error)}.`;
        if (this.closing.aborted) throw new RiffError('UNREADABLE', `${fault} ${await rescue(path, record)}`);
        if (!told) tell(`${fault} The debate is paused, and goes on as soon as the reply can be written.`);
        await sleep(RETRY_WRITE_MS, undefined, { signal: this.closing }).catch(() => {});
      }
    }
  }

  /** session.json is for people and scripts. Riff reads the same facts from the entry, so a failure here is harmless. */
  private async mirrorSession({
    speakerID,
    sessionID,
    context,
    finishedAt,
    model = '',
  }: Entry): Promise<void> {
    const home = agentFolder(this.folder, speakerID);
    if (!home || !sessionID) return;
    const session = { lastContextTurn: context?.throughTurn, lastUsedAt: finishedAt, model, sessionID };
    await writeJson(join(home, 'session.json'), session).catch(() => {});
  }
}

export type OpenTurn = Awaited<ReturnType<Recorder['begin']>>;
