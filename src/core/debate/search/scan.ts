// One search, straight through the files, for a process that will not search again.
import { isAscii } from 'node:buffer';
import type { SearchHit, SearchResult } from '../../contract/library.ts';
import { listPlaces } from '../store/catalog.ts';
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
import { asBytes, fold, hasAll, wordsOf } from './words.ts';

/** Tells from raw bytes, without decoding or parsing them, that a passage cannot match. */
function sieveFor(words: string[]): (bytes: Buffer) => boolean {
  // JSON may escape these, so only the pieces between them are looked for.
  const patterns = words
    .flatMap((word) => word.split(/["\\/\p{Cc}]/u))
    .map((piece) => new RegExp(asBytes(piece).replace(/[$()*+.?[\]^{|}]/g, '\\$&'), 'i'));
  const folded = new Map<string, string>();
  const foldBytes = (run: string) => {
    const result = folded.get(run) ?? asBytes(fold(Buffer.from(run, 'latin1').toString()));
    if (run.length < 10) folded.set(run, result);
    return result;
  };
  return (bytes) => {
    const raw = bytes.toString('latin1');
    const text = isAscii(bytes) ? raw : raw.replace(/[\x80-\xff]+/g, foldBytes);
    return patterns.every((pattern) => pattern.test(text)) || raw.includes('\\u');
  };
}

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

export async function scanDebates(home: string, query: string, limit = DEFAULT_LIMIT): Promise<SearchResult> {
  const words = wordsOf(query);
  const mayMatch = sieveFor(words);
  /** The newest so far, and one more than is wanted. */
  let best: { id: string; at: number; hit: SearchHit }[] = [];

  for (const { id, folder } of words.length ? await listPlaces(home) : []) {
    const sources = sourcesOf(folder);
    const records = sources
      .filter(({ path }) => !path)
      .map((source) => ({ source, bytes: readBytes(source) }));
    let head: { id: string; at: number; title: string } | undefined;
    const readHead = () => {
      const last = records.map(lastPassage);
      return { id, at: Math.max(0, ...last.map((passage) => passage?.at ?? 0)), title: last[0]?.title ?? id };
    };
    const cutOff = best[limit];
    if (cutOff) head = readHead();
    if (cutOff && head && byNewest(head, cutOff) > 0) continue;

    const turns = () =>
      records.flatMap((file) => piecesOf(file).flatMap((piece) => passageOf(file.source, piece) ?? []));
    const found: typeof best = [];
    for (const [index, source] of sources.entries()) {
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
