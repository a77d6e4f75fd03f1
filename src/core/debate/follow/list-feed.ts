import { EventEmitter } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { watch } from 'chokidar';
import { byLastActivity, type DebateListMessage, type DebateSummary } from '../../contract/debate-list.ts';
import { PRIVATE_FOLDER } from '../../system/files.ts';
import { coalesced, mapInBatches } from '../../system/serial.ts';
import { subscribe } from '../../system/subscription.ts';
import type { Runs } from '../run/runs.ts';
import { listPlaces, type Place } from '../store/catalog.ts';
import { DebateReader } from '../store/debate-reader.ts';
import { conversationsFolder } from '../store/layout.ts';
import { listDebates, summarise } from '../view.ts';

const POLL_MS = 300;
/** A folder that is being copied in fills up after the event that announced it. */
const SETTLE_MS = 5_000;

const isRunning = (summary?: DebateSummary) =>
  summary?.readable === true && summary.state.phase === 'running';

/** An edit by hand inside a folder does not reach the watcher, and a broken file is likely to get one. */
const needsPolling = (summary?: DebateSummary) => isRunning(summary) || summary?.readable === false;

/** One watcher for any number of conversations: only those that are running, broken or just changed are polled. */
class ListFeed {
  readonly messages = new EventEmitter();
  readonly debates = new Map<string, DebateSummary>();
  private readonly active = new Map<string, { place: Place; reader: DebateReader; until: number }>();
  private poll?: NodeJS.Timeout;
  private closed = false;

  constructor(private readonly home: string) {}

  async load(): Promise<void> {
    for (const debate of await listDebates(this.home)) this.debates.set(debate.id, debate);
    for (const debate of this.debates.values()) if (needsPolling(debate)) this.notice(debate);
  }

  /** Whatever appeared before the watcher was ready. */
  async catchUp(): Promise<void> {
    for (const place of await listPlaces(this.home)) if (!this.debates.has(place.id)) this.notice(place);
  }

  notice({ id, folder }: Place): void {
    if (id.startsWith('.')) return;
    const reader = this.active.get(id)?.reader ?? new DebateReader(folder);
    this.active.set(id, { place: { id, folder }, reader, until: Date.now() + SETTLE_MS });
    void this.sync();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.poll);
  }

  private readonly sync = coalesced(async () => {
    await mapInBatches([...this.active.values()], async ({ place, reader }) => {
      const debate = await summarise(place, reader);
      this.update(place.id, debate);
      if (!needsPolling(debate) && Date.now() > (this.active.get(place.id)?.until ?? 0))
        this.active.delete(place.id);
    });
    clearTimeout(this.poll);
    if (this.active.size > 0 && !this.closed) this.poll = setTimeout(this.sync, POLL_MS);
  });

  private update(id: string, debate: DebateSummary | undefined): void {
    if (isDeepStrictEqual(debate, this.debates.get(id))) return;
    if (debate) this.debates.set(id, debate);
    else this.debates.delete(id);
    const message: DebateListMessage = debate ? { type: 'upsert', debate } : { type: 'remove', id };
    this.messages.emit('message', message);
  }
}

export async function* followList(
  home: string,
  runs: Runs,
  signal?: AbortSignal,
): AsyncGenerator<DebateListMessage> {
  const root = conversationsFolder(home);
  const feed = new ListFeed(home);
  await mkdir(root, { recursive: true, mode: PRIVATE_FOLDER }).catch(() => {});
  await feed.load();
  const noticeName = (path: string) =>
    feed.notice({ id: basename(path), folder: join(root, basename(path)) });
  const unlisten = runs.listenToAll((place) => feed.notice(place));
  const watcher = watch(root, { depth: 0, ignoreInitial: true })
    .on('raw', (_, path) => path && noticeName(path))
    .on('ready', () => feed.catchUp().catch(() => {}))
    .on('error', () => {});
  try {
    const snapshot = (): DebateListMessage => ({
      type: 'snapshot',
      debates: [...feed.debates.values()].sort(byLastActivity),
    });
    yield* subscribe(feed.messages, snapshot, signal);
  } finally {
    unlisten();
    feed.close();
    await watcher.close();
  }
}
