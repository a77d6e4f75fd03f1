import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Place } from '../store/catalog.ts';
import { ChangeWatch } from './change-watch.ts';
import type { Pace } from './pace.ts';
import { type Passage, passageOf, readBytes, type Source, sourcesOf, spansOf } from './passages.ts';
import { type Signature, signatureOf } from './signature.ts';
import { asBytes, fold } from './words.ts';

/** The text as written stays on disk, between `start` and `end`, and is read again only for a hit. */
export interface IndexedPassage extends Omit<Passage, 'text'> {
  source: Source;
  start: number;
  end: number;
  /** As bytes. */
  folded: string;
}

/** Passages share a signature, because visiting 100,000 of them one by one costs more than reading a few too many. */
export interface Block {
  passages: IndexedPassage[];
  signature: Signature;
}

interface IndexedFile {
  stamp: string;
  blocks: Block[];
  /** Of the file up to its last passage's end. */
  checksum: number;
}

const BLOCK_BYTES = 60_000;

const lastPassage = (blocks: Block[]) => blocks.at(-1)?.passages.at(-1);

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
  const checksumOf = (blocks: Block[]) => crc32(bytes.subarray(0, lastPassage(blocks)?.end ?? 0));
  const hasOnlyGrown = source.kind === 'turn' && before && checksumOf(before.blocks) === before.checksum;
  // The last block may have room, so it is made again.
  const blocks = hasOnlyGrown ? before.blocks.slice(0, -1) : [];
  let passages: IndexedPassage[] = [];
  let size = 0;
  const closeBlock = () => {
    if (passages.length)
      blocks.push({ passages, signature: signatureOf(passages.map(({ folded }) => folded)) });
    [passages, size] = [[], 0];
    return pace();
  };
  for (const [start, end] of spansOf(source.kind, bytes, lastPassage(blocks)?.end)) {
    const passage = passageOf(source, bytes.subarray(start, end));
    if (!passage) continue;
    const { text, turn, at, title, speakerName, wrote } = passage;
    const folded = asBytes(fold(text));
    passages.push({ folded, source, start, end, turn, at, title, speakerName, wrote });
    size += folded.length;
    if (size > BLOCK_BYTES) await closeBlock();
  }
  await closeBlock();
  return { stamp, blocks, checksum: checksumOf(blocks) };
}

export class IndexedDebate {
  readonly id: string;
  readonly watch = new ChangeWatch();
  title = '';
  at = 0;
  blocks: Block[] = [];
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
    this.blocks = [...files.values()].flatMap(({ blocks }) => blocks);
    this.title = this.blocks[0]?.passages[0]?.title ?? this.id;
    this.at = [...files.values()].reduce((at, { blocks }) => Math.max(at, lastPassage(blocks)?.at ?? 0), 0);
    await pace();
  }
}
