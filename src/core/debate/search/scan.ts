// One search, straight through the files, for a process that has no index.
import type { SearchHit, SearchResult } from '../../contract/library.ts';
import { Listing } from '../listing.ts';
import { listPlaces } from '../store/catalog.ts';
import type { Pace } from './pace.ts';
import {
  byNewest,
  DEFAULT_LIMIT,
  hitOf,
  passageOf,
  readBytes,
  type Source,
  sourcesOf,
  spansOf,
} from './passages.ts';
import { sieveFor } from './sieve.ts';
import { fold, hasAll, wordsOf } from './words.ts';

interface Loaded {
  source: Source;
  bytes: Buffer;
}

const piecesOf = ({ source, bytes }: Loaded) =>
  Array.from(spansOf(source.kind, bytes), ([start, end]) => bytes.subarray(start, end));

function lastPassage(file: Loaded) {
  for (const piece of piecesOf(file).reverse()) {
    const passage = passageOf(file.source, piece);
    if (passage) return passage;
  }
  return undefined;
}

export async function scanDebates(
  home: string,
  query: string,
  limit = DEFAULT_LIMIT,
  pace?: Pace,
): Promise<SearchResult> {
  const words = wordsOf(query);
  if (words.length === 0) return { hits: [], more: false };
  const mayMatch = sieveFor(words);
  const listing = new Listing(home);
  // Most files are looked at once and dropped, and a buffer for each keeps the collector busy.
  const scratch = Buffer.allocUnsafe(2 ** 20);
  const mayHoldHit = (source: Source) =>
    mayMatch(readBytes(source, { scratch })) ||
    // An artifact's name counts as part of its text.
    (source.path !== undefined && words.some((word) => fold(source.path ?? '').includes(word)));
  /** The newest so far, and one more than is wanted. */
  let best: { id: string; at: number; hit: SearchHit }[] = [];

  for (const place of listing.newestFirst(await listPlaces(home))) {
    await pace?.();
    const { id, folder } = place;
    const cutOff = best[limit];
    if (cutOff && Date.parse(listing.cached(place)?.updatedAt ?? '') < cutOff.at) continue;
    const sources = sourcesOf(folder);
    if (!cutOff && !sources.some(mayHoldHit)) continue;

    const records = sources
      .filter(({ path }) => !path)
      .map((source) => ({ source, bytes: readBytes(source) }));
    let head: { id: string; at: number; title: string } | undefined;
    const readHead = () => {
      const last = records.map(lastPassage);
      return { id, at: Math.max(0, ...last.map((passage) => passage?.at ?? 0)), title: last[0]?.title ?? id };
    };
    if (cutOff) head = readHead();
    if (cutOff && head && byNewest(head, cutOff) > 0) continue;

    const turns = () =>
      records.flatMap((file) => piecesOf(file).flatMap((piece) => passageOf(file.source, piece) ?? []));
    const found: typeof best = [];
    for (const [index, source] of sources.entries()) {
      if (source.path && !mayHoldHit(source)) continue;
      for (const piece of piecesOf(records[index] ?? { source, bytes: readBytes(source) })) {
        if (found.length > limit) break;
        const passage = (source.path || mayMatch(piece)) && passageOf(source, piece);
        if (!passage || !hasAll(fold(passage.text), words)) continue;
        head ??= readHead();
        found.push({ ...head, hit: hitOf(head, source, passage, words, turns) });
      }
    }
    if (found.length) best = [...best, ...found].sort(byNewest).slice(0, limit + 1);
  }
  return { hits: best.slice(0, limit).map(({ hit }) => hit), more: best.length > limit };
}
