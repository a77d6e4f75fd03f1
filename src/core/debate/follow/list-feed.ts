import { EventEmitter, on } from 'node:events';
import { type FSWatcher, watch } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { byLastActivity, type DebateListMessage, type DebateSummary } from '../../contract/debate-list.ts';
import { PRIVATE_FOLDER } from '../../system/files.ts';
import { coalesced, mapInBatches } from '../../system/serial.ts';
import { Listing } from '../listing.ts';
import type { Runs } from '../run/runs.ts';
import { listPlaces, type Place } from '../store/catalog.ts';
import { DebateReader } from '../store/debate-reader.ts';
import { conversationsFolder } from '../store/layout.ts';
import { summarise } from '../view.ts';

const POLL_MS = 300;
/** A folder that is being copied in fills up after the event that announced it. */
const SETTLE_MS = 5_000;
/** As many as a tall sidebar shows. */
const PAGE = 20;
/** For the window to draw the first page and open its chat, before the rest take the processor. */
const HEAD_START_MS = 200;
/** How often a long first load shows how far it has come. */
const PROGRESS_MS = 500;

const isRunning = (summary?: DebateSummary) =>
  summary?.readable === true && summary.state.phase === 'running';

/** An edit by hand inside a folder does not reach the watcher, and a broken file is likely to get one. */
const needsPolling = (summary?: DebateSummary) => isRunning(summary) || summary?.readable === false;

/** One watcher for any number of conversations: only those that are running, broken or just changed are polled. */
class ListFeed {
  readonly messages = new EventEmitter();
  private readonly debates = new Map<string, DebateSummary>();
  private readonly active = new Map<string, { place: Place; reader: DebateReader; until: number }>();
  /** Until the load ends: the debates that were polled, whose news is fresher than the load's. */
  private polled?: Set<string> = new Set();
  private poll?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly home: string,
    private readonly runs: Runs,
  ) {}

  /** The newest and `selected` go ahead, so that the window does not wait for the rest. */
  async load(selected?: string): Promise<void> {
    const listing = new Listing(this.home);
    const places = listing.newestFirst(await listPlaces(this.home));
    const ahead = places.findIndex(({ id }) => id === selected);
    if (ahead > 0) places.unshift(...places.splice(ahead, 1));
    let unsent: string[] = [];
    let sendAt = 0;
    for (let start = 0; start < places.length; start += PAGE) {
      if (unsent.length > 0 && Date.now() >= sendAt) {
        this.send({ type: 'some', debates: unsent.flatMap((id) => this.debates.get(id) ?? []) });
        [unsent, sendAt] = [[], Date.now() + PROGRESS_MS];
      }
      await (start === PAGE ? sleep(HEAD_START_MS) : nextTurn());
      if (this.closed) return;
      for (const debate of await listing.summarise(places.slice(start, start + PAGE))) {
        if (this.polled?.has(debate.id)) continue;
        this.debates.set(debate.id, debate);
        unsent.push(debate.id);
        if (needsPolling(debate)) this.notice(debate);
      }
    }
    this.polled = undefined;
    this.send({ type: 'snapshot', debates: [...this.debates.values()].sort(byLastActivity) });
    await listing.save();
  }

  notice({ id, folder }: Place): void {
    if (id.startsWith('.')) return;
    const recorded = () => this.runs.recorderOf(folder)?.transcript;
    const reader = this.active.get(id)?.reader ?? new DebateReader(folder, { recorded });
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
    this.polled?.add(id);
    // As JSON, since a summary from the cache has lost its undefined keys.
    if (JSON.stringify(debate) === JSON.stringify(this.debates.get(id))) return;
    if (debate) this.debates.set(id, debate);
    else this.debates.delete(id);
    this.send(debate ? { type: 'upsert', debate } : { type: 'remove', id });
  }

  private send(message: DebateListMessage): void {
    this.messages.emit('message', message);
  }
}

/** Not chokidar, which would first visit every folder. Without a watch, the list still follows this process. */
function watchNames(root: string, onName: (name: string) => void): FSWatcher | undefined {
  try {
    return watch(root, (_, name) => name && onName(name)).on('error', () => {});
  } catch {
    return undefined;
  }
}

export async function* followList(
  home: string,
  runs: Runs,
  signal?: AbortSignal,
  selected?: string,
): AsyncGenerator<DebateListMessage> {
  const root = conversationsFolder(home);
  const feed = new ListFeed(home, runs);
  await mkdir(root, { recursive: true, mode: PRIVATE_FOLDER }).catch(() => {});
  if (signal?.aborted) return;
  const events = on(feed.messages, 'message', { signal });
  const unlisten = runs.listenToAll((place) => feed.notice(place));
  const watcher = watchNames(root, (id) => feed.notice({ id, folder: join(root, id) }));
  // A failed load ends `events` with its error, unless they have ended already.
  feed.messages.on('error', () => {});
  const loaded = feed.load(selected).catch((error) => feed.messages.emit('error', error));
  try {
    for await (const [message] of events) yield message;
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    unlisten();
    feed.close();
    watcher?.close();
    await loaded;
  }
}
