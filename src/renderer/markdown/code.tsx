// biome-ignore-all lint/suspicious/noArrayIndexKey: lines and tokens have no identity but their place
import { memo } from 'react';
import { shallow } from 'zustand/shallow';
import { CopyButton } from '../ui/copy-button.tsx';
import { useHighlighted } from './highlight.ts';
import type { Line } from './highlight-worker.ts';
import { PlainText } from './plain-text.tsx';

/** Whole runs of this many lines are boxes of their own, which later lines do not make the browser lay out again. */
const RUN_LINES = 20;

const CodeLine = memo(({ line, ends }: { line: Line; ends: boolean }) => (
  <>
    {line.map(({ content, color }, index) => (
      <span key={index} style={{ color }}>
        {content}
      </span>
    ))}
    {ends && '\n'}
  </>
));

const Run = memo(
  ({ lines, whole }: { lines: Line[]; whole: boolean }) => (
    <span className={whole ? 'run' : undefined}>
      {lines.map((line, index) => (
        <CodeLine key={index} line={line} ends={whole || index < lines.length - 1} />
      ))}
    </span>
  ),
  (a, b) => a.whole === b.whole && shallow(a.lines, b.lines),
);

interface Props {
  code: string;
  language: string;
}

export function Code({ code, language }: Props) {
  const highlighted = useHighlighted(code, language);
  const lines = highlighted?.lines ?? [];
  const runs = Math.ceil(lines.length / RUN_LINES);
  return (
    <code className="lines">
      {Array.from({ length: runs }, (_, index) => (
        <Run
          key={index}
          lines={lines.slice(index * RUN_LINES, (index + 1) * RUN_LINES)}
          whole={index < runs - 1}
        />
      ))}
      <PlainText text={code.slice(highlighted?.code.length)} />
    </code>
  );
}

export const CodeBlock = ({ code, language }: Props) => (
  <div className="code-block">
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
    <pre tabIndex={0}>
      <Code code={code} language={language} />
    </pre>
    <CopyButton text={code} label="Copy code" />
  </div>
);
