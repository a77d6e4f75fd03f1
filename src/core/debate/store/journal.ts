// A turn in flight is a file of its events. Other processes follow it, and after a crash it becomes the entry.

import { appendFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import {
  applyTurnEvent,
  type LiveTurn,
  liveTurnSchema,
  type TurnEvent,
  turnEventSchema,
} from '../../contract/live-turn.ts';
import { PRIVATE_FILE, unlessMissing } from '../../system/files.ts';
import { parseJson } from '../../system/json.ts';
import { recordLine } from '../../system/jsonl.ts';
import { LineTail } from '../../system/line-tail.ts';
import { coalesced } from '../../system/serial.ts';
import { draftSchema, type EntryDraft } from './entries.ts';
import { layout } from './layout.ts';

const FLUSH_MS = 40;

const lineSchema = z.union([
  turnEventSchema,
  z.object({ type: z.literal('turn'), turn: liveTurnSchema, draft: draftSchema.optional() }),
]);
type JournalLine = z.infer<typeof lineSchema>;

export const isJournal = (name: string) => /^turn\.\d+\.[\w-]+\.jsonl$/.test(name);

export const removeJournal = (folder: string, name: string) =>
  rm(join(layout(folder).run, name), { force: true });

export class JournalWriter {
  private readonly name: string;
  private pending: JournalLine[] = [];
  private timer?: NodeJS.Timeout;
  private broken = false;
  private draft?: EntryDraft;

  /** `order` sorts turns that are in flight together. */
  constructor(
    private readonly folder: string,
    order: number,
    private turn: LiveTurn,
  ) {
    this.name = `turn.${String(order).padStart(9, '0')}.${turn.id}.jsonl`;
    this.pending.push({ type: 'turn', turn });
  }

  get current(): LiveTurn {
    return this.turn;
  }

  add(event: TurnEvent): void {
    this.turn = applyTurnEvent(this.turn, event);
    this.pending.push(event);
    this.timer ??= setTimeout(this.flush, FLUSH_MS);
  }

  /** Keeps a finished reply whole while it waits for its place in the transcript. */
  hold(draft: EntryDraft): Promise<void> {
    this.draft = draft;
    this.pending.push({ type: 'turn', turn: this.turn, draft });
    return this.flush();
  }

  /** Never rejects: a full disk must not end the turn. After a failure it writes the whole turn afresh. */
  readonly flush = coalesced(async () => {
    clearTimeout(this.timer);
    this.timer = undefined;
    const lines: JournalLine[] = this.broken
      ? [{ type: 'turn', turn: this.turn, draft: this.draft }]
      : this.pending;
    this.pending = [];
    if (lines.length === 0) return;
    const text = `${this.broken ? '\n' : ''}${lines.map(recordLine).join('')}`;
    this.broken = await appendFile(join(layout(this.folder).run, this.name), text, {
      mode: PRIVATE_FILE,
    }).then(
      () => false,
      () => true,
    );
  });

  /** Once the entry is safe. A journal left behind is harmless, since readers know it by the entry's id. */
  async discard(): Promise<void> {
    this.pending = [];
    this.broken = false;
    await this.flush();
    await removeJournal(this.folder, this.name).catch(() => {});
  }
}

export interface Journal {
  turn: LiveTurn;
  /** The reply was finished. */
  draft?: EntryDraft;
  writtenAt: Date;
}

export function journalReader(folder: string, name: string): () => Promise<Journal | undefined> {
  const path = join(layout(folder).run, name);
  const tail = new LineTail(path);
  let turn: LiveTurn | undefined;
  let draft: EntryDraft | undefined;
  return async () => {
    for (const { bytes } of (await tail.read()).lines) {
      try {
        const line = parseJson(bytes.toString(), lineSchema);
        if (line.type === 'turn') ({ turn, draft } = line);
        else turn &&= applyTurnEvent(turn, line);
      } catch {
        // Only a write that failed half-way leaves a bad line, and the whole turn follows it.
      }
    }
    const stats = await stat(path).catch(unlessMissing);
    return turn && stats && { turn, draft, writtenAt: stats.mtime };
  };
}
