// Search for a process that searches often. The index lives in memory only, and goes when it is not used.
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SearchHit, SearchResult } from '../../contract/library.ts';
import { coalesced, serial } from '../../system/serial.ts';
import { listPlaces } from '../store/catalog.ts';
import { conversationsFolder } from '../store/layout.ts';
import { ChangeWatch } from './change-watch.ts';
import { type Block, IndexedDebate } from './indexed-debate.ts';
import { type Pace, pacer } from './pace.ts';
import { byNewest, DEFAULT_LIMIT, hitOf, passageOf, readBytes } from './passages.ts';
import { scanDebates } from './scan.ts';
import { laneOf, probeFor } from './signature.ts';
import { asBytes, hasAll, wordsOf } from './words.ts';

const IDLE_MS = 5 * 60_000;
/** A watch misses writes from other machines, and through links, so it is believed only this long. */
const TRUST_MS = 60_000;

export class SearchIndex {
  private readonly inTurn = serial();
  private readonly places = new ChangeWatch();
  /** Newest first. */
  private debates: IndexedDebate[] = [];
  /** Their blocks in a row, with the filters apart: reaching each through its debate took longer than testing it. */
  private blocks: { debate: IndexedDebate; block: Block }[] = [];
  private filters: Uint8Array[] = [];
  private isBuilt = false;
  /** Someone is waiting for these, so building gives way to them. */
  private scans?: Promise<void>;
  private checkedAt = 0;
  private idle?: NodeJS.Timeout;

  constructor(private readonly home: string) {}

  /** Until there is an index, which the first search sets about building, the files themselves are searched. */
  async search(query: string, limit = DEFAULT_LIMIT, signal?: AbortSignal): Promise<SearchResult> {
    const words = wordsOf(query);
    const pace = pacer(() => signal?.throwIfAborted());
    if (words.length === 0) {
      // A query is about to be typed.
      if (this.isBuilt) this.update().catch(() => {});
      return { hits: [], more: false };
    }
    if (!this.isBuilt) {
      const scan = scanDebates(this.home, query, limit, pace);
      this.scans = Promise.allSettled([this.scans, scan]).then(() => {});
      this.update().catch(() => {});
      return scan;
    }
    await this.update();
    signal?.throwIfAborted();
    return this.inTurn(() => this.find(words, limit, pace));
  }

  /** Builds the index, or takes in what has changed. */
  readonly update = coalesced(async () => {
    clearTimeout(this.idle);
    try {
      await this.scans;
      await this.inTurn(() => this.refresh(pacer(() => this.scans)));
      this.isBuilt = true;
    } finally {
      this.idle = setTimeout(() => this.release(), IDLE_MS).unref();
    }
  });

  release(): Promise<void> {
    return this.inTurn(async () => {
      this.isBuilt = false;
      this.places.close();
      for (const { watch } of this.debates) watch.close();
      this.lineUp([]);
    });
  }

  private async refresh(pace: Pace): Promise<void> {
    // Twice, so that the event loop has polled, and so delivered the news of every write before this call.
    await nextTurn();
    await nextTurn();
    const checkAll = Date.now() - this.checkedAt > TRUST_MS;
    const mustRelist = checkAll || this.places.stale;
    if (mustRelist) await this.relist();
    const stale = this.debates.filter(({ watch }) => checkAll || watch.stale);
    for (const debate of stale) await debate.refresh(pace);
    if (mustRelist || stale.length) this.lineUp(this.debates.sort(byNewest));
    if (checkAll) this.checkedAt = Date.now();
  }

  private lineUp(debates: IndexedDebate[]): void {
    [this.debates, this.blocks, this.filters] = [debates, [], []];
    for (const debate of debates) {
      for (const block of debate.blocks) {
        this.blocks.push({ debate, block });
        this.filters.push(block.signature.bits);
      }
    }
  }

  private async relist(): Promise<void> {
    const { home } = this;
    this.places.reset();
    for (const folder of [home, join(home, 'config'), conversationsFolder(home)]) this.places.add(folder);
    const places = await listPlaces(home).catch((error) => {
      this.places.close();
      throw error;
    });
    const unseen = new Map(places.map((place) => [place.folder, place]));
    const kept = this.debates.filter(({ id, place, watch }) => {
      if (unseen.get(place.folder)?.id === id) return unseen.delete(place.folder);
      watch.close();
      return false;
    });
    this.debates = [...kept, ...[...unseen.values()].map((place) => new IndexedDebate(place))];
  }

  private async find(words: string[], limit: number, pace: Pace): Promise<SearchResult> {
    const needles = words.map(asBytes);
    const probe = probeFor(needles);
    const hits: SearchHit[] = [];
    for (let at = 0; at < this.filters.length; at++) {
      const bits = this.filters[at];
      const found = bits && probe.mayHold(bits) && this.blocks[at];
      if (!found) continue;
      const { debate, block } = found;
      const { signature, passages } = block;
      const turns = () => debate.blocks.flatMap(({ passages }) => passages);
      const lanes = probe.lanesIn(signature.lanes);
      if (!lanes) continue;
      for (let index = 0; index < passages.length; index++) {
        const indexed = lanes & laneOf(index) && passages[index];
        if (!indexed || !hasAll(indexed.folded, needles)) continue;
        const { source, start, end } = indexed;
        if (hits.length === limit) return { hits, more: true };
        const passage = passageOf(source, readBytes(source, { start, end }));
        if (passage) hits.push(hitOf(debate, source, passage, words, turns));
      }
      await pace();
    }
    return { hits, more: false };
  }
}
