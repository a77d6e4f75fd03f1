// Search for a process that searches often. The index lives in memory only, and goes when it is not used.
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SearchHit, SearchResult } from '../../contract/library.ts';
import { serial } from '../../system/serial.ts';
import { listPlaces } from '../store/catalog.ts';
import { conversationsFolder } from '../store/layout.ts';
import { ChangeWatch } from './change-watch.ts';
import { IndexedDebate, type Pace } from './indexed-debate.ts';
import { byNewest, DEFAULT_LIMIT, hitOf, passageOf, readBytes } from './passages.ts';
import { mayHold, probesFor } from './signature.ts';
import { asBytes, hasAll, wordsOf } from './words.ts';

const IDLE_MS = 5 * 60_000;
/** A watch misses writes from other machines, and through links, so it is believed only this long. */
const TRUST_MS = 60_000;
const SLICE_MS = 10;

function pacer(): Pace {
  let since = performance.now();
  return () => {
    if (performance.now() - since < SLICE_MS) return undefined;
    return nextTurn().then(() => {
      since = performance.now();
    });
  };
}

export class SearchIndex {
  private readonly inTurn = serial();
  private readonly places = new ChangeWatch();
  /** Newest first. */
  private debates: IndexedDebate[] = [];
  private checkedAt = 0;
  private idle?: NodeJS.Timeout;

  constructor(private readonly home: string) {}

  search(query: string, limit = DEFAULT_LIMIT): Promise<SearchResult> {
    const words = wordsOf(query);
    if (words.length === 0) return Promise.resolve({ hits: [], more: false });
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.release(), IDLE_MS).unref();
    return this.inTurn(async () => {
      const pace = pacer();
      await this.refresh(pace);
      return this.find(words, limit, pace);
    });
  }

  release(): Promise<void> {
    return this.inTurn(async () => {
      this.places.close();
      for (const { watch } of this.debates) watch.close();
      this.debates = [];
    });
  }

  private async refresh(pace: Pace): Promise<void> {
    // Twice, so that the event loop has polled, and so delivered the news of every write before this call.
    await nextTurn();
    await nextTurn();
    const checkAll = Date.now() - this.checkedAt > TRUST_MS;
    if (checkAll || this.places.stale) await this.relist();
    const stale = this.debates.filter(({ watch }) => checkAll || watch.stale);
    for (const debate of stale) await debate.refresh(pace);
    if (stale.length) this.debates.sort(byNewest);
    if (checkAll) this.checkedAt = Date.now();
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
    const probes = probesFor(needles);
    const hits: SearchHit[] = [];
    for (const debate of this.debates) {
      const turns = () => debate.blocks.flatMap(({ passages }) => passages);
      for (const { signature, passages } of debate.blocks) {
        if (!mayHold(signature, probes)) continue;
        for (const { folded, source, start, end } of passages) {
          if (!hasAll(folded, needles)) continue;
          if (hits.length === limit) return { hits, more: true };
          const passage = passageOf(source, readBytes(source, start, end));
          if (passage) hits.push(hitOf(debate, source, passage, words, turns));
        }
        await pace();
      }
    }
    return { hits, more: false };
  }
}
