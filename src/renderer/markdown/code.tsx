// biome-ignore-all lint/suspicious/noArrayIndexKey: lines and tokens have no identity but their place
import { memo } from 'react';
import { CopyButton } from '../ui/copy-button.tsx';
import { useHighlighted } from './highlight.ts';
import type { Line } from './highlight-worker.ts';
import { PlainText } from './plain-text.tsx';

const CodeLine = memo(({ line, first }: { line: Line; first: boolean }) => (
  <>
    {!first && '\n'}
    {line.map(({ content, color }, index) => (
      <span key={index} style={{ color }}>
        {content}
      </span>
    ))}
  </>
));

interface Props {
  code: string;
  language: string;
}

export function Code({ code, language }: Props) {
  const highlighted = useHighlighted(code, language);
  return (
    <code>
      {highlighted?.lines.map((line, index) => (
        <CodeLine key={index} line={line} first={index === 0} />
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
