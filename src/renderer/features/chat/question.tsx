import { Folder, Globe } from 'lucide-react';
import { useState } from 'react';
import { isDemo } from '../../../core/contract/conversation.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { useShortPath } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Note } from '../../ui/notes.tsx';
import type { Debate } from './store.ts';

const FOLDED_CHARS = 900;

export function Question({ debate: { conversation, supportPaths } }: { debate: Debate }) {
  const { prompt, webSearch } = conversation;
  const shortPath = useShortPath();
  const [unfolded, setUnfolded] = useState(false);
  const long = prompt.length > FOLDED_CHARS * 1.5;
  const shown = long && !unfolded ? `${prompt.slice(0, FOLDED_CHARS).replace(/\s+\S{0,40}$/, '')}…` : prompt;

  return (
    <article className="question card stack" aria-label="Question">
      <div className="row">
        <h2 className="grow">Question</h2>
        {long && (
          <Button look="quiet" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {unfolded ? 'Show less' : 'Show all'}
          </Button>
        )}
        <CopyButton text={prompt} label="Copy the question" />
      </div>
      <Markdown text={shown} />
      {(supportPaths.length > 0 || webSearch) && (
        <div className="row wrap">
          {supportPaths.map((path) => (
            <span key={path} className="chip" title={`Agents may read ${path}`}>
              <Folder />
              <span className="cut">{shortPath(path)}</span>
            </span>
          ))}
          {webSearch && (
            <span className="chip">
              <Globe /> Web search
            </span>
          )}
        </div>
      )}
      {isDemo(conversation) && <Note>This demo is scripted. No model is called and nothing is billed.</Note>}
    </article>
  );
}
