// Cuts Markdown into blocks that each render alone, reading only what was added since the last call.
// A parser's own lexer would read the open block again on every delta, and can hang on hostile text.
import { type Definitions, readDefinition } from './references.ts';

const FENCE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})[ \t]*(\S*)/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|(\d{1,9})[.)])(?:\s|$)/;
const HEADING = /^#{1,6}\s/;
/** Past this a list goes on in a new block, so that a long one is not parsed whole for each delta. */
const LIST_CHARS = 2000;

interface Cursor {
  /** Where the open block begins. */
  start: number;
  /** The marker of the code fence that is open. */
  fence?: string;
  /** What the line before was. */
  after?: 'blank' | 'fence';
  inList?: boolean;
  /** Between two `$$` lines, where a blank line ends nothing. */
  inFormula?: boolean;
}

export interface Split {
  /** Joined, they are the text. */
  blocks: string[];
  /** The whole lines read so far, the cursor after them, and how many blocks they closed. */
  read: string;
  cursor: Cursor;
  closed: number;
  /** Of the whole lines. It keeps its identity until there is a new one. */
  definitions: Definitions;
}

const closesFence = (line: string, fence: string) =>
  /^ {0,3}(`+|~+)\s*$/.test(line) && line.trimStart().startsWith(fence);

function step(cursor: Cursor, line: string, at: number): Cursor {
  const { start, fence, after, inList, inFormula } = cursor;
  if (fence) return closesFence(line, fence) ? { start, after: 'fence' } : cursor;
  if (inFormula) return line.trimEnd().endsWith('$$') ? { start, inList } : cursor;
  if (!line.trim()) return { ...cursor, after: after ?? 'blank' };

  const [, indent = '', marker] = FENCE.exec(line) ?? [];
  if (marker && !(inList && indent.length > 1)) return { start: at, fence: marker };

  const item = LIST_ITEM.exec(line);
  // A list numbered 1, 1, 1 would count from 1 again if it were cut.
  const cuts =
    item && inList ? at - start > LIST_CHARS && item[1] !== '1' : after === 'blank' || HEADING.test(line);
  const formula = line.trimEnd() === '$$' && { inFormula: true };
  if (after === 'fence' || (cuts && /^\S/.test(line)))
    return { start: at, inList: Boolean(item), ...formula };
  return { start, inList: inList || Boolean(item), ...formula };
}

const nothing: Split = { blocks: [], read: '', cursor: { start: 0 }, closed: 0, definitions: new Map() };

export function splitBlocks(text: string, previous = nothing): Split {
  // Comparing a slice is a memcmp; `startsWith` walks the characters one by one.
  const from = text.slice(0, previous.read.length) === previous.read ? previous : nothing;
  const blocks = from.blocks.slice(0, from.closed);
  let { cursor } = from;
  let at = from.read.length;
  let added: Map<string, string> | undefined;

  function readLine(end: number): Cursor {
    const next = step(cursor, text.slice(at, end), at);
    if (next.start > cursor.start) blocks.push(text.slice(cursor.start, next.start));
    return next;
  }

  for (let end = text.indexOf('\n', at); end >= 0; end = text.indexOf('\n', at)) {
    cursor = readLine(end);
    const definition = cursor.fence ? undefined : readDefinition(text.slice(at, end));
    if (definition) {
      added ??= new Map(from.definitions);
      if (!added.has(definition[0])) added.set(...definition);
    }
    at = end + 1;
  }
  const closed = blocks.length;
  // The unfinished line may yet turn out to be something else, so what it decides is not kept.
  const { start } = readLine(text.length);
  if (start < text.length) blocks.push(text.slice(start));
  return { blocks, read: text.slice(0, at), cursor, closed, definitions: added ?? from.definitions };
}

/** For text that is not going to grow, whose last line is whole too. */
export const splitWhole = (text: string, previous?: Split) => splitBlocks(text && `${text}\n`, previous);

/** The code in a block that is one fence, closed or still open. */
export function readFence(block: string): { language: string; code: string } | undefined {
  const firstEnd = block.indexOf('\n');
  const [, indent, marker, language = ''] = FENCE.exec(firstEnd < 0 ? block : block.slice(0, firstEnd)) ?? [];
  if (!marker) return undefined;
  const body = firstEnd < 0 ? '' : block.slice(firstEnd + 1).trimEnd();
  const lastStart = body.lastIndexOf('\n') + 1;
  const code = closesFence(body.slice(lastStart), marker) ? body.slice(0, lastStart).trimEnd() : body;
  return { language, code: indent ? code.replace(new RegExp(`^ {1,${indent.length}}`, 'gm'), '') : code };
}
