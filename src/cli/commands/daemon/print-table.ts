import { out } from '../../output/terminal.ts';
import { type Cell, table } from '../board/rows.ts';

export const printTable = (headings: string[], rows: string[][]) =>
  out.line(
    table([
      headings.map((text): Cell => [text, 'dim']),
      ...rows.map((row) => row.map((text): Cell => [text])),
    ]),
  );
