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
    if (chunks.length === 0) rows.push({ type: 'hunk', text: 'No lines of text changed' });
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
