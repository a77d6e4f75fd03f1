import { File, GitPullRequest } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { TaskResult } from '../../../core/contract/board.ts';
import { Link } from '../../markdown/elements.tsx';
import { Markdown } from '../../markdown/markdown.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Diff } from '../../ui/diff.tsx';
import { claimedDiffRows } from '../../ui/diff-rows.ts';
import { Note } from '../../ui/notes.tsx';
import './result.css';

function DiffResult({ text }: { text: string }) {
  const { rows, isValid } = useMemo(() => claimedDiffRows(text), [text]);
  return (
    <div className="result-diff">
      {!isValid && (
        <Note warning>This is not a plain unified diff, so it is shown line by line as it came.</Note>
      )}
      <Diff rows={rows} />
    </div>
  );
}

const PullRequest = ({ text }: { text: string }) =>
  /^https?:\/\/\S+$/i.test(text) ? (
    <div className="result-place row prose">
      <GitPullRequest />
      <Link href={text}>{text}</Link>
    </div>
  ) : (
    <>
      <Note warning>This was sent as a pull request, but it is not a web address.</Note>
      <pre className="command">{text}</pre>
    </>
  );

/** The children are its heading. */
export function Result({ result, children }: { result: TaskResult; children: ReactNode }) {
  const { result_type: type, result_data: text, summary } = result;
  return (
    <section className="task-result" aria-label="Result">
      <div className="row">
        {children}
        <CopyButton text={text} label="Copy the result" />
      </div>
      {(summary || type !== 'diff') && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
        <div className="result-text" tabIndex={0}>
          {summary && <Markdown text={summary} />}
          {type === 'text' && (
            <div className="card">
              <Markdown text={text} />
            </div>
          )}
          {type === 'pr_url' && <PullRequest text={text.trim()} />}
          {type === 'file' && (
            <div className="result-place row">
              <File />
              <code>{text}</code>
            </div>
          )}
        </div>
      )}
      {type === 'diff' && <DiffResult text={text} />}
    </section>
  );
}
