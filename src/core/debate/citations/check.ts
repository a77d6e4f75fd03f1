// Checks a turn's references against the files. It reads only what the speaker could have read.

import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { setImmediate as nextTick } from 'node:timers/promises';
import { readable } from '../../agents/file-tools/bounds.ts';
import { readPlainText } from '../../agents/file-tools/text-files.ts';
import { walk } from '../../agents/file-tools/walk.ts';
import type { Access } from '../../agents/session.ts';
import type { Citation, Excerpt } from '../../contract/citation.ts';
import { RiffError } from '../../contract/errors.ts';
import { plural } from '../../contract/format.ts';
import { findReferences, isSurelyAFile, type Reference } from './find.ts';

/** A turn is not kept waiting longer. What is not checked by then gets no chip. */
const CHECK_MS = 5_000;
const MOST_NAMESAKES = 50;
/** A quotation may start a little off the line that is cited for it. */
const SLACK_LINES = 3;
const CONTEXT_LINES = 8;
const MOST_LINES_SHOWN = 400;

interface TextFile {
  path: string;
  lines: string[];
  /** Made when a quotation is first looked for. */
  bared?: string[];
}

async function readLines(path: string, access: Access): Promise<TextFile | undefined> {
  try {
    const { real } = await readable(path, access);
    const lines = (await readPlainText(real)).replace(/^\ufeff/, '').split(/\r?\n/);
    return { path: real, lines: lines.at(-1) === '' ? lines.slice(0, -1) : lines };
  } catch {
    return undefined;
  }
}

/** Without what changes when words are quoted: case, spacing, the kind of quotation marks, comment signs. */
const bare = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[\s"'‘’“”`*_#/\\]/g, '');

/** Where a quotation stands, at or after a line. An ellipsis in it stands for any words. */
function locateQuote(quote: string, file: TextFile, fromLine: number) {
  file.bared ??= file.lines.map(bare);
  const bared = file.bared.slice(fromLine - 1);
  const text = bared.join('');
  const lineAt = (offset: number) => {
    let end = 0;
    const reaches = ({ length }: string) => {
      end += length;
      return end > offset;
    };
    return fromLine + bared.findIndex(reaches);
  };
  let start: number | undefined;
  let end = 0;
  for (const part of quote
    .replace(/[.,;]$/, '')
    .split(/\[?(?:…|\.\.\.)\]?/)
    .map(bare)
    .filter(Boolean)) {
    const at = text.indexOf(part, end);
    if (at < 0) return undefined;
    start ??= at;
    end = at + part.length;
  }
  return start === undefined ? undefined : { line: lineAt(start), endLine: lineAt(end - 1) };
}

function checkAgainst({ label, quote, line, endLine = line }: Reference, file: TextFile): Citation {
  const { path, lines } = file;
  const citation = { label, quote, path, line, endLine };
  if (line !== undefined && endLine !== undefined && (line < 1 || endLine < line || endLine > lines.length)) {
    return { ...citation, found: false, reason: `the file has ${plural(lines.length, 'line')}` };
  }
  if (!quote) return { ...citation, found: true };
  const near = locateQuote(quote, file, Math.max(1, (line ?? 1) - SLACK_LINES));
  if (near && near.line <= (endLine ?? Infinity) + SLACK_LINES) return { ...citation, ...near, found: true };
  const elsewhere = locateQuote(quote, file, 1);
  const reason = elsewhere ? `those words are at line ${elsewhere.line}` : 'those words are not in the file';
  return { ...citation, ...elsewhere, found: false, reason };
}

async function listFiles(folders: string[], deadline: AbortSignal): Promise<string[]> {
  const paths = [];
  for (const folder of folders) for await (const path of walk(folder, folder, deadline)) paths.push(path);
  return paths;
}

export async function checkCitations(text: string, access: Access): Promise<Citation[]> {
  const { readFolders, writeFolder } = access;
  const references = findReferences(text);
  if (references.length === 0) return [];
  const deadline = AbortSignal.timeout(CHECK_MS);
  const files = new Map<string, TextFile | undefined>();
  let supportFiles: string[] | undefined;

  async function* candidates(name: string): AsyncGenerator<string> {
    if (isAbsolute(name)) return yield name;
    for (const folder of [...readFolders, writeFolder]) {
      yield join(folder, name);
      if (name.startsWith(`${basename(folder)}/`)) yield join(dirname(folder), name);
    }
    // Speakers often give just the end of a path.
    supportFiles ??= await listFiles(readFolders, deadline);
    const ending = join(sep, name);
    yield* supportFiles.filter((path) => path.endsWith(ending)).slice(0, MOST_NAMESAKES);
  }

  const citations: Citation[] = [];
  for (const reference of references) {
    let best: Citation | undefined;
    for await (const path of candidates(reference.file)) {
      if (!files.has(path)) files.set(path, await readLines(path, access));
      const file = files.get(path);
      const citation = file && checkAgainst(reference, file);
      if (!best || citation?.found) best = citation;
      await nextTick();
      if (best?.found || deadline.aborted) break;
    }
    if (deadline.aborted) break;
    const { label, quote } = reference;
    if (best) citations.push(best);
    else if (isSurelyAFile(reference))
      citations.push({ label, quote, found: false, reason: 'no such file in the support folders' });
  }
  return citations;
}

/** The path comes from the transcript, which anyone may have edited, so the bounds are checked again. */
export async function readExcerpt(citation: Citation | undefined, access: Access): Promise<Excerpt> {
  const file = citation?.path ? await readLines(citation.path, access) : undefined;
  if (!citation || !file) throw new RiffError('NOT_FOUND', "That file is not in this debate's folders.");
  const line = Math.min(citation.line ?? 1, file.lines.length);
  const firstLine = Math.max(1, line - CONTEXT_LINES);
  const lastLine = Math.min(
    Math.max(line, citation.endLine ?? line) + CONTEXT_LINES,
    firstLine + MOST_LINES_SHOWN,
  );
  return {
    path: file.path,
    firstLine,
    lines: file.lines.slice(firstLine - 1, lastLine).map((text) => text.slice(0, 2000)),
  };
}
