// The searchable text of a debate's folder. Calls are synchronous: over thousands of small files, the thread
// pool's hand-offs cost several times the reads.
import { closeSync, type Dirent, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { z } from 'zod';
import type { SearchHit } from '../../contract/library.ts';
import { limits } from '../../contract/limits.ts';
import { judgingSchema } from '../../contract/verdict.ts';
import { layout } from '../store/layout.ts';
import { snippetOf } from './words.ts';

export const DEFAULT_LIMIT = 50;

type Kind = SearchHit['kind'];

export interface Source {
  kind: Kind;
  file: string;
  /** For an artifact. */
  path?: string;
}

export interface Passage {
  text: string;
  turn: number;
  /** When it was written, in milliseconds; 0 where unknown. */
  at: number;
  title?: string;
  speakerName?: string;
  /** The artifacts that a turn wrote. */
  wrote?: string[];
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const names = layout('');
/** In the order that hits are shown. */
const records: [Kind, string][] = [
  ['question', names.conversation],
  ['verdict', names.verdicts],
  ['turn', names.transcript],
];

/** Links in files/ are never followed. `enter` is told of each folder before it is listed. */
export function sourcesOf(folder: string, enter?: (folder: string) => void): Source[] {
  const list = (path: string) => {
    enter?.(path);
    return entriesOf(path);
  };
  const artifacts = (path: string): Source[] =>
    list(join(folder, path)).flatMap((entry) => {
      const inner = `${path}/${entry.name}`;
      if (entry.isDirectory()) return artifacts(inner);
      return entry.isFile() ? { kind: 'artifact', file: join(folder, inner), path: inner } : [];
    });
  const top = list(folder);
  const present = records.filter(([, file]) => top.some(({ name }) => name === file));
  const hasFiles = top.some((entry) => entry.name === names.files && entry.isDirectory());
  return [
    ...present.map(([kind, file]) => ({ kind, file: folder + sep + file })),
    ...(hasFiles ? artifacts(names.files) : []),
  ];
}

interface Reading {
  start?: number;
  end?: number;
  /** Read into, where it is large enough. */
  scratch?: Buffer;
}

/** Empty for a file that has gone or cannot be read, which the debate's own page reports. */
export function readBytes({ kind, file }: Source, { start = 0, end, scratch }: Reading = {}): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const length = (end ?? fstatSync(descriptor).size) - start;
    if (kind === 'artifact' && length > limits.artifactBytes) return Buffer.alloc(0);
    const bytes = scratch && length <= scratch.length ? scratch : Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, length, start));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Where each passage of a file starts and ends: a transcript has one a line. */
export function* spansOf(kind: Kind, bytes: Buffer, from = 0): Generator<[number, number]> {
  for (let start = from; start < bytes.length; ) {
    const lineEnd = kind === 'turn' ? bytes.indexOf(10, start) : -1;
    const end = lineEnd < 0 ? bytes.length : lineEnd;
    yield [start, end];
    start = end + 1;
  }
}

// Only what a search needs, so that a debate that is damaged elsewhere is still found.
const time = z.string().transform((date) => Date.parse(date) || 0);
const questionSchema = z.object({ title: z.string(), prompt: z.string(), createdAt: time });
const turnSchema = z.object({
  turn: z.int(),
  speakerName: z.string(),
  text: z.string(),
  finishedAt: time,
  stance: z.object({ position: z.string() }).nullish(),
  attachments: z.array(z.object({ path: z.string() })),
});

function parse<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    // Trimming takes a byte order mark off too.
    return schema.parse(JSON.parse(text.trim()));
  } catch {
    return undefined;
  }
}

function latestVerdictIn(text: string): Passage | undefined {
  for (const line of text.trim().split('\n').reverse()) {
    const { verdict, finishedAt = '' } = parse(line, judgingSchema) ?? {};
    if (!verdict) continue;
    const shown = verdict.agreed ? [verdict.opinions[0]] : verdict.opinions;
    const parts = [
      verdict.decision,
      ...shown.flatMap(({ decision, reasons, dissent, settle }) => [
        decision,
        ...[...reasons, ...dissent].map((point) => point.text),
        settle,
      ]),
      ...verdict.positions.flatMap(({ opening, final }) => [opening, final]),
    ];
    return { text: parts.join('\n'), turn: verdict.throughTurn, at: Date.parse(finishedAt) };
  }
  return undefined;
}

export function passageOf({ kind, file }: Source, bytes: Buffer): Passage | undefined {
  if (kind === 'artifact') {
    return bytes.includes(0) ? undefined : { text: `${bytes}\n${basename(file)}`, turn: 0, at: 0 };
  }
  if (kind === 'verdict') return latestVerdictIn(bytes.toString());
  if (kind === 'question') {
    const found = parse(bytes.toString(), questionSchema);
    return (
      found && { text: `${found.prompt}\n${found.title}`, turn: 0, at: found.createdAt, title: found.title }
    );
  }
  const entry = parse(bytes.toString(), turnSchema);
  if (!entry) return undefined;
  const { text, stance, turn, finishedAt, speakerName, attachments } = entry;
  const wrote = attachments.length ? attachments.map(({ path }) => path.normalize()) : undefined;
  return { text: `${text}\n${stance?.position ?? ''}`, turn, at: finishedAt, speakerName, wrote };
}

export const byNewest = (a: { at: number; id: string }, b: { at: number; id: string }) =>
  b.at - a.at || Number(a.id > b.id) - Number(a.id < b.id);

/** An artifact's hit belongs to the last of `turns` that wrote it. */
export function hitOf(
  { id, title }: { id: string; title: string },
  { kind, path }: Source,
  passage: Passage,
  words: string[],
  turns: () => Omit<Passage, 'text'>[],
): SearchHit {
  const writer = path ? turns().findLast(({ wrote }) => wrote?.includes(path.normalize())) : undefined;
  const { turn, speakerName } = writer ?? passage;
  return { id, title, kind, turn, speakerName, path, snippet: snippetOf(passage.text, words) };
}
