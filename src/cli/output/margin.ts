import { out, type Style } from './terminal.ts';

const WIDEST = 100;

/**
 * Lays streaming text beside a margin, wrapped at words. The margin also keeps a reply from passing for Riff's own
 * output. The word being written is held back until it is whole, since it may not fit on its line.
 */
export function marginWriter(write: (text: string) => void, margin: string, columns: number) {
  const width = Math.max(20, Math.min(columns - 3, WIDEST));
  let column: number | undefined;
  let word = '';
  let gap = '';

  function placeWord(): string {
    if (!word) return '';
    const wraps = column !== undefined && column > 0 && column + gap.length + word.length > width;
    const lead = wraps ? `\n${margin}` : `${column === undefined ? margin : ''}${gap}`;
    column = (wraps ? 0 : (column ?? 0) + gap.length) + word.length;
    const placed = lead + word;
    word = gap = '';
    return placed;
  }

  function take(piece: string): string {
    if (piece === '\n') {
      const line = `${placeWord()}${column === undefined ? margin : ''}\n`;
      column = undefined;
      gap = '';
      return line;
    }
    if (/^[ \t]/.test(piece)) {
      const placed = placeWord();
      gap += piece;
      return placed;
    }
    word += piece;
    // Some scripts have no spaces, and must still stream.
    return word.length > width / 2 && /[^\p{ASCII}]$/u.test(piece) ? placeWord() : '';
  }

  return {
    write: (text: string) => write((text.match(/\n|[ \t]+|[^\n \t]+/g) ?? []).map(take).join('')),
    endLine: () => (word || column !== undefined ? write(take('\n')) : undefined),
  };
}

/** Beside a margin in a terminal, and as it is in a pipe. */
export function bodyWriter(colour: Style): ReturnType<typeof marginWriter> {
  if (out.stream.isTTY)
    return marginWriter((text) => out.stream.write(text), `${out.paint(colour, '│')} `, out.stream.columns);
  let midLine = false;
  const write = (text: string) => {
    out.stream.write(text);
    if (text) midLine = !text.endsWith('\n');
  };
  return { write, endLine: () => (midLine ? write('\n') : undefined) };
}
