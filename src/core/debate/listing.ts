// The list of debates. While the cache is good, neither the reader nor any schema is loaded.
import { statSync } from 'node:fs';
import { byLastActivity, type DebateSummary } from '../contract/debate-list.ts';
import { listNames } from '../system/files.ts';
import { mapInBatches } from '../system/serial.ts';
import { listPlaces, type Place } from './store/catalog.ts';
import { layout } from './store/layout.ts';
import { readSummaryCache, type SummaryCache, stampOf, writeSummaryCache } from './store/summary-cache.ts';

function lastWritten(folder: string): number {
  const { transcript } = layout(folder);
  try {
    return (statSync(transcript, { throwIfNoEntry: false }) ?? statSync(folder)).mtimeMs;
  } catch {
    return 0;
  }
}

/** One pass over the debates. Every summary that it gives has just been checked against the files, or read. */
export class Listing {
  private readonly before: SummaryCache;
  private readonly after: SummaryCache = new Map();
  private hasNews = false;

  constructor(private readonly home: string) {
    this.before = readSummaryCache(home);
  }

  /** A guess, made without opening any of them. */
  newestFirst(places: Place[]): Place[] {
    const timed = places.map((place) => {
      const updatedAt = this.before.get(place.id)?.summary.updatedAt;
      return { place, at: updatedAt ? Date.parse(updatedAt) : lastWritten(place.folder) };
    });
    return timed.sort((a, b) => b.at - a.at).map(({ place }) => place);
  }

  /** Its summary, if that can be had without reading it. */
  cached(place: Place, stamp = stampOf(place.folder)): DebateSummary | undefined {
    const known = this.before.get(place.id);
    return known && known.stamp === stamp && known.summary.folder === place.folder
      ? known.summary
      : undefined;
  }

  async summarise(places: Place[]): Promise<DebateSummary[]> {
    const summaries = await mapInBatches(places, (place) => this.summaryOf(place));
    return summaries.filter((summary) => summary !== undefined);
  }

  /** Once every debate has been summarised, since the rest are dropped. */
  async save(): Promise<void> {
    if (this.hasNews || this.after.size !== this.before.size) await writeSummaryCache(this.home, this.after);
  }

  private async summaryOf(place: Place): Promise<DebateSummary | undefined> {
    // Before the read, so that a write during it spoils the stamp.
    const stamp = stampOf(place.folder);
    const known = stamp && this.cached(place, stamp);
    if (known) {
      this.after.set(place.id, { stamp, summary: known });
      return known;
    }
    const summary = await (await import('./view.ts')).summarise(place);
    // A run's process can die, and a fault can pass, without any file changing.
    const underWay = await listNames(layout(place.folder).run).catch(() => undefined);
    if (stamp && summary?.readable && underWay?.length === 0) {
      this.after.set(place.id, { stamp, summary });
      this.hasNews = true;
    }
    return summary;
  }
}

export async function listDebates(home: string): Promise<DebateSummary[]> {
  const listing = new Listing(home);
  const debates = await listing.summarise(await listPlaces(home));
  await listing.save();
  return debates.sort(byLastActivity);
}
