// Checks a turn's references against the files. It reads only what the speaker could have read.
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { readable } from '../../agents/file-tools/bounds.ts';
import { readPlainText } from '../../agents/file-tools/text-files.ts';
import { walk } from '../../agents/file-tools/walk.ts';
import type { Access } from '../../agents/session.ts';
import type { Citation, Excerpt } from '../../contract/citation.ts';
import { RiffError } from '../../contract/errors.ts';
import { plural } from '../../contract/format.ts';
import { findReferences, type Reference } from './find.ts';

const SEARCH_MS = 5_000;
const MOST_NAMESAKES = 50;
/** A quotation may start a little off the line that is cited for it. */
const SLACK_LINES = 3;
const CONTEXT_LINES = 8;
const MOST_LINES_SHOWN = 400;

async function readLines(path: string, access: Access) {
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
function locateQuote(quote: string, lines: string[], fromLine: number) {
  const bared = lines.slice(fromLine - 1).map(bare);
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

function checkAgainst(
  { label, quote, line, endLine = line }: Reference,
  file: { path: string; lines: string[] },
): Citation {
  const { path, lines } = file;
  const citation = { label, quote, path, line, endLine };
  if (line !== undefined && endLine !== undefined && (line < 1 || endLine < line || endLine > lines.length)) {
    return { ...citation, found: false, reason: `the file has ${plural(lines.length, 'line')}` };
  }
  if (!quote) return { ...citation, found: true };
  const near = locateQuote(quote, lines, Math.max(1, (line ?? 1) - SLACK_LINES));
  if (near && near.line <= (endLine ?? Infinity) + SLACK_LINES) return { ...citation, ...near, found: true };
  const elsewhere = locateQuote(quote, lines, 1);
  const reason = elsewhere ? `those words are at line ${elsewhere.line}` : 'those words are not in the file';
  return { ...citation, ...elsewhere, found: false, reason };
}

export function citationChecker(access: Access): (text: string) => Promise<Citation[]> {
  const { readFolders, writeFolder } = access;

  async function listSupportFiles(): Promise<string[]> {
    const paths = [];
    const signal = AbortSignal.timeout(SEARCH_MS);
    for (const folder of readFolders) for await (const path of walk(folder, folder, signal)) paths.push(path);
    return paths;
  }

  async function* candidates(file: string, supportFiles: () => Promise<string[]>): AsyncGenerator<string> {
    if (isAbsolute(file)) return yield file;
    for (const folder of [...readFolders, writeFolder]) {
      yield join(folder, file);
      if (file.startsWith(`${basename(folder)}/`)) yield join(dirname(folder), file);
    }
    // Speakers often give just the end of a path.
    const ending = join(sep, file);
    yield* (await supportFiles()).filter((path) => path.endsWith(ending)).slice(0, MOST_NAMESAKES);
  }

  return async (text) => {
    let listing: Promise<string[]> | undefined;
    const supportFiles = () => {
      listing ??= listSupportFiles();
      return listing;
    };
    const citations: Citation[] = [];
    for (const reference of findReferences(text)) {
      let best: Citation | undefined;
      for await (const path of candidates(reference.file, supportFiles)) {
        const file = await readLines(path, access);
        const citation = file && checkAgainst(reference, file);
        if (!best || citation?.found) best = citation;
        if (best?.found) break;
      }
      const { label, quote } = reference;
      citations.push(best ?? { label, quote, found: false, reason: 'no such file in the support folders' });
    }
    return citations;
  };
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
