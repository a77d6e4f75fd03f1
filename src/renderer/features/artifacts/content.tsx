import { FileQuestion, FileText, ImageOff } from 'lucide-react';
import { memo, useState } from 'react';
import type { ArtifactContent } from '../../../core/contract/debate-view.ts';
import { Code } from '../../markdown/code.tsx';
import { Markdown } from '../../markdown/markdown.tsx';
import { Empty } from '../../ui/notes.tsx';
import { CsvTable } from './csv-table.tsx';
import { artifactName, extensionOf } from './files.ts';

/** Extensions that the highlighter knows by another name. */
const languages = new Map([
  ['h', 'c'],
  ['hpp', 'cpp'],
  ['cc', 'cpp'],
  ['htm', 'html'],
  ['patch', 'diff'],
]);

function Picture({ path, dataURL }: { path: string; dataURL: string }) {
  const [brokenURL, setBrokenURL] = useState<string>();
  if (brokenURL === dataURL) return <Empty icon={ImageOff} title="This image is damaged" />;
  return (
    <img className="picture" src={dataURL} alt={artifactName(path)} onError={() => setBrokenURL(dataURL)} />
  );
}

/** Nothing here runs what it shows: HTML is source, and SVG is only ever an image. */
export const Content = memo(({ path, content }: { path: string; content: ArtifactContent }) => {
  if (content.kind === 'image') return <Picture path={path} dataURL={content.dataURL} />;
  if (content.kind === 'binary') {
    return (
      <Empty icon={FileQuestion} title="No preview">
        <p>This file is neither text nor an image.</p>
      </Empty>
    );
  }
  const { text } = content;
  if (!/\S/.test(text)) return <Empty icon={FileText} title="This file is empty" />;

  const extension = extensionOf(path);
  if (extension === 'md' || extension === 'markdown') return <Markdown text={text} />;
  if (extension === 'csv' || extension === 'tsv') return <CsvTable text={text} />;
  return (
    <pre className="source">
      <Code code={text} language={languages.get(extension) ?? extension} />
    </pre>
  );
});
