import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Place } from '../store/catalog.ts';
import { ChangeWatch } from './change-watch.ts';
import { type Passage, passageOf, readBytes, type Source, sourcesOf, spansOf } from './passages.ts';
import { signatureOf } from './signature.ts';
import { fold } from './words.ts';

/** The text as written stays on disk, between `start` and `end`, and is read again only for a hit. */
export interface IndexedPassage extends Omit<Passage, 'text'> {
  source: Source;
  start: number;
  end: number;
  /** As bytes. */
  folded: string;
  signature: string;
}

interface IndexedFile {
  stamp: string;
  passages: IndexedPassage[];
  /** Of the file up to its last passage's end. */
  checksum: number;
}

/** Resolves at once, unless the event loop has waited long enough. */
export type Pace = () => Promise<void> | undefined;

function stampOf(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return `${ino}:${size}:${ctimeMs}`;
  } catch {
    return 'missing';
  }
}

async function indexFile(source: Source, before: IndexedFile | undefined, pace: Pace): Promise<IndexedFile> {
  const stamp = stampOf(source.file);
  if (before?.stamp === stamp) return before;
  const bytes = readBytes(source);
  const checksumOf = (passages: IndexedPassage[]) => crc32(bytes.subarray(0, passages.at(-1)?.end ?? 0));
  const hasOnlyGrown = source.kind === 'turn' && before && checksumOf(before.passages) === before.checksum;
  const passages = hasOnlyGrown ? [...before.passages] : [];
  for (const [start, end] of spansOf(source.kind, bytes, passages.at(-1)?.end)) {
    const passage = passageOf(source, bytes.subarray(start, end));
    if (!passage) continue;
    const { text, turn, at, title, speakerName, wrote } = passage;
    const folded = Buffer.from(fold(text));
    const signature = signatureOf(folded);
    passages.push({
      signature,
      folded: folded.toString('latin1'),
      source,
      start,
      end,
      turn,
      at,
      title,
      speakerName,
      wrote,
    });
    await pace();
  }
  return { stamp, passages, checksum: checksumOf(passages) };
}

export class IndexedDebate {
  readonly id: string;
  readonly watch = new ChangeWatch();
  title = '';
  at = 0;
  passages: IndexedPassage[] = [];
  private files = new Map<string, IndexedFile>();

  constructor(readonly place: Place) {
    this.id = place.id;
  }

  async refresh(pace: Pace): Promise<void> {
    this.watch.reset();
    const files = new Map<string, IndexedFile>();
    for (const source of sourcesOf(this.place.folder, (folder) => this.watch.add(folder))) {
      files.set(source.file, await indexFile(source, this.files.get(source.file), pace));
    }
    this.files = files;
    this.passages = [...files.values()].flatMap(({ passages }) => passages);
    this.title = this.passages[0]?.title ?? this.id;
    this.at = Math.max(0, ...[...files.values()].map(({ passages }) => passages.at(-1)?.at ?? 0));
    await pace();
  }
}
