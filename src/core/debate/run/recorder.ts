import { randomUUID } from 'node:crypto';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '../../contract/conversation.ts';
import type { DebateChange } from '../../contract/debate-view.ts';
import type { Entry } from '../../contract/entry.ts';
import { messageOf, RiffError } from '../../contract/errors.ts';
import type { LiveTurn, TurnEvent } from '../../contract/live-turn.ts';
import type { Problem } from '../../contract/stored.ts';
import { errorCode, PRIVATE_FILE, writeJson } from '../../system/files.ts';
import { serial } from '../../system/serial.ts';
import { agentFolder } from '../store/conversation-file.ts';
import type { EntryDraft } from '../store/entries.ts';
import { JournalWriter } from '../store/journal.ts';
import { appendEntry, nextTurnNumber, type Transcript } from '../store/transcript.ts';

const RETRY_WRITE_MS = 500;

const diskFaults: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the disk is read-only',
  EACCES: 'its folder is not writable',
  EPERM: 'its folder is not writable',
};

export const describeDiskFault = (error: unknown) => diskFaults[errorCode(error) ?? ''] ?? messageOf(error);

/** The lock holder's pen: it writes turns down, and only then tells the listener. */
export class Recorder {
  entries: Entry[];
  private readonly problems: Problem[];
  private nextTurn: number;
  private readonly journals = new Map<string, JournalWriter>();
  private readonly inBackground = serial();

  /** `closing` means that the process is about to end, and can no longer wait for a disk. */
  constructor(
    private readonly folder: string,
    transcript: Transcript,
    private readonly publish: (change: DebateChange) => void,
    private readonly closing: AbortSignal,
  ) {
    this.entries = transcript.entries;
    this.problems = transcript.problems;
    this.nextTurn = nextTurnNumber(transcript);
  }

  snapshot(): Transcript & { live: LiveTurn[] } {
    const live = [...this.journals.values()].map(({ current }) => current);
    return { entries: this.entries, problems: this.problems, live };
  }

  /** Resolves once the turn is on disk, so that no prompt is ever sent without a trace. */
  async begin({ id: speakerID, name, runtime }: Agent, round: number) {
    const startedAt = new Date().toISOString();
    const turn = {
      id: randomUUID(),
      round,
      speakerID,
      speakerName: name,
      runtime,
      startedAt,
      text: '',
      tools: [],
    };
    const number = this.nextTurn + this.journals.size;
    const journal = new JournalWriter(this.folder, number, turn);
    this.journals.set(turn.id, journal);
    this.publish({ type: 'turn-started', turn });
    await journal.flush();
    return { number, current: () => journal.current, emit: (event: TurnEvent) => this.emit(turn.id, event) };
  }

  /** Waits for as long as the disk refuses it. */
  async commit(draft: EntryDraft): Promise<Entry> {
    // As a reader of the file will see it, with no key left undefined.
    const entry: Entry = JSON.parse(JSON.stringify({ turn: this.nextTurn, ...draft }));
    await this.appendPatiently(entry);
    this.nextTurn++;
    this.entries = [...this.entries, entry];
    const journal = this.journals.get(entry.id);
    this.journals.delete(entry.id);
    this.publish({ type: 'entry', entry });
    void journal?.discard();
    void this.inBackground(() => this.mirrorSession(entry));
    return entry;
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

  private async appendPatiently(entry: Entry): Promise<void> {
    for (let told = false; ; told = true) {
      try {
        return await appendEntry(this.folder, entry);
      } catch (error) {
        const fault = `Cannot save this reply: ${describeDiskFault(error)}.`;
        if (this.closing.aborted) throw new RiffError('UNREADABLE', `${fault} ${await this.rescue(entry)}`);
        const reason = `${fault} The debate is paused, and goes on as soon as the reply can be written.`;
        if (!told) this.emit(entry.id, { type: 'wait', wait: { reason } });
        await sleep(RETRY_WRITE_MS, undefined, { signal: this.closing }).catch(() => {});
      }
    }
  }

  private async rescue(entry: Entry): Promise<string> {
    try {
      const path = join(await mkdtemp(join(tmpdir(), 'riff-unsaved-')), 'entry.jsonl');
      await writeFile(path, `${JSON.stringify(entry)}\n`, { mode: PRIVATE_FILE });
      return `It is in ${path}: append that line to the debate's transcript.jsonl to keep it.`;
    } catch {
      return `Its text was:\n\n${entry.text}`;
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
