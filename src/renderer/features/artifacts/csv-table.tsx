// biome-ignore-all lint/suspicious/noArrayIndexKey: rows and cells have no identity but their place
import Papa from 'papaparse';
import { memo, useMemo, useState } from 'react';
import { limits } from '../../../core/contract/limits.ts';
import { TableFrame } from '../../markdown/elements.tsx';
import { PlainText } from '../../markdown/plain-text.tsx';
import { Button } from '../../ui/button.tsx';

const PAGE_ROWS = 200;

const FIRST_CHARS = 64_000;

/** The parser is given only as much as it needs, since it searches all it has for each delimiter that it knows. */
function readRows(text: string, count: number, chars = FIRST_CHARS): { rows: string[][]; more: boolean } {
  const { data, meta } = Papa.parse<string[]>(text.slice(0, chars), {
    preview: count,
    fastMode: false,
    skipEmptyLines: true,
  });
  if (!meta.truncated && chars < text.length) return readRows(text, count, chars * 4);
  return { rows: data, more: meta.truncated && /\S/.test(text.slice(meta.cursor)) };
}

const Cells = memo(({ cells, tag: Tag }: { cells: string[]; tag: 'th' | 'td' }) => (
  <tr>
    {cells.map((cell, index) => (
      <Tag key={index}>
        <PlainText text={cell} />
      </Tag>
    ))}
  </tr>
));

export function CsvTable({ text }: { text: string }) {
  const [count, setCount] = useState(PAGE_ROWS);
  const { rows, more } = useMemo(() => readRows(text, count + 1), [text, count]);
  const [head = [], ...body] = rows;

  if (rows.some((row) => row.length > limits.csvColumns)) {
    return (
      <pre className="source">
        <code>
          <PlainText text={text} />
        </code>
      </pre>
    );
  }
  return (
    <div className="csv stack">
      <TableFrame>
        <thead>
          <Cells cells={head} tag="th" />
        </thead>
        <tbody>
          {body.map((cells, index) => (
            <Cells key={index} cells={cells} tag="td" />
          ))}
        </tbody>
      </TableFrame>
      {more && <Button onClick={() => setCount(count + PAGE_ROWS)}>Show more rows</Button>}
    </div>
  );
}
