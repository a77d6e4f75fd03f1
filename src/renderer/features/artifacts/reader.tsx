import { FileWarning, FolderOpen, Maximize2 } from 'lucide-react';
import { startTransition, useEffect, useState } from 'react';
import { commands } from '../../../core/contract/commands.ts';
import type { Artifact, ArtifactContent } from '../../../core/contract/debate-view.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api, useConnection } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Empty, Loading } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { Content } from './content.tsx';
import { artifactName, formatSize } from './files.ts';

async function readWhole(id: string, path: string): Promise<ArtifactContent> {
  let text = '';
  for await (const piece of await api.debates.readArtifact({ id, path })) {
    if (piece.kind !== 'text') return piece;
    text += piece.text;
  }
  return { kind: 'text', text };
}

/** Reads the file again whenever it changes, and keeps the old content up until the new has come. */
function useContent(id: string, { path, size, modifiedAt }: Artifact) {
  const [read, setRead] = useState<{ content?: ArtifactContent; error?: string }>({});
  const connected = useConnection(({ status }) => status === 'open');
  // A new size or time means new content.
  useEffect(() => {
    if (!connected) return;
    let current = true;
    readWhole(id, path).then(
      // A large file is put on the page in slices of time.
      (content) => current && startTransition(() => setRead({ content })),
      (error) => current && setRead({ error: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [id, path, size, modifiedAt, connected]);
  return read;
}

export function Reader({ chatID, artifact, onRead }: { chatID: string; artifact: Artifact; onRead(): void }) {
  const { path } = artifact;
  const name = artifactName(path);
  const { content, error } = useContent(chatID, artifact);
  const [expanded, setExpanded] = useState(false);

  const tools = (
    <>
      {content?.kind === 'text' && <CopyButton text={content.text} label="Copy the file" />}
      <Button
        look="quiet"
        icon={FolderOpen}
        label={commands.reveal.label}
        onClick={() => api.debates.reveal({ id: chatID, path })}
      />
    </>
  );
  const page = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="page" aria-label={name} tabIndex={0} data-autofocus onScroll={onRead}>
      {content && <Content path={path} content={content} />}
      {error && (
        <Empty icon={FileWarning} title="This file cannot be shown">
          <p>{error}</p>
        </Empty>
      )}
      {!content && !error && <Loading />}
    </section>
  );

  return (
    <div className="reader" onFocusCapture={onRead}>
      <div className="reader-bar row">
        <span className="soft grow cut">
          {name} · {formatSize(artifact.size)}
        </span>
        {tools}
        <Button look="quiet" icon={Maximize2} label="Expand" onClick={() => setExpanded(true)} />
      </div>
      {page}
      <Sheet open={expanded} onClose={() => setExpanded(false)} size="full" title={name} tools={tools}>
        {page}
      </Sheet>
    </div>
  );
}
