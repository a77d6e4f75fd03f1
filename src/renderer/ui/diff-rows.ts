import parseDiff from 'parse-diff';

export interface DiffFile {
  type: 'file';
  name: string;
  additions: number;
  deletions: number;
  /** Its place among the rows. */
  index: number;
}

export type DiffRow = DiffFile | { type: 'hunk' | 'add' | 'del' | 'normal'; text: string; line?: number };

const NO_LINES = 'No lines of text changed';

function nameOf({ from, to, new: added, deleted }: parseDiff.File): string {
  if (deleted) return `${from} (deleted)`;
  return added || from === to ? `${to}` : `${from} → ${to}`;
}

/** A unified diff as one flat list, for a virtual list to show. */
export function diffRows(diff: string): DiffRow[] {
  const rows: DiffRow[] = [];
  for (const file of parseDiff(diff)) {
    const { additions, deletions, chunks } = file;
    rows.push({ type: 'file', name: nameOf(file), additions, deletions, index: rows.length });
    if (chunks.length === 0) rows.push({ type: 'hunk', text: NO_LINES });
    for (const { content, changes } of chunks) {
      rows.push({ type: 'hunk', text: content });
      for (const change of changes) {
        const { type, content: text } = change;
        if (text.startsWith('\\')) rows.push({ type: 'hunk', text });
        else rows.push({ type, text, line: change.type === 'normal' ? change.ln2 : change.ln });
      }
    }
  }
  return rows;
}

const HEADER =
  /^(diff |index |--- |\+\+\+ |(old|new|new file|deleted file) mode |(dis)?similarity index |(rename|copy) (from|to) |Binary files |$)/;
const typesBySign: Record<string, 'add' | 'del' | 'hunk'> = { '+': 'add', '-': 'del', '@': 'hunk' };

function rowsIfAny(text: string): DiffRow[] {
  try {
    return diffRows(text);
  } catch {
    // The parser throws on some misplaced lines.
    return [];
  }
}

/**
 * For text that only claims to be a diff. The parser skips what it does not understand, and nobody should approve
 * lines that were never shown: so unless it kept them all, the rows are the lines as they came.
 */
export function claimedDiffRows(text: string): { rows: DiffRow[]; isValid: boolean } {
  const lines = text.trimEnd().split(/\r?\n/);
  const rows = rowsIfAny(lines.join('\n'));
  const kept = rows.flatMap((row) => (row.type === 'file' || row.text === NO_LINES ? [] : row.text));
  let next = 0;
  const isValid =
    rows.length > 0 &&
    lines.every((line) => {
      if (line !== kept[next]) return HEADER.test(line);
      next++;
      return true;
    });
  if (isValid) return { rows, isValid };
  return {
    rows: lines.map((text, index) => ({
      type: typesBySign[text.charAt(0)] ?? 'normal',
      text,
      line: index + 1,
    })),
    isValid,
  };
}
