// What Markdown may become on the page. The text is an agent's, so nothing here fetches or runs anything.
import { Image } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Components } from 'react-markdown';
import { Chip } from './chips.tsx';
import { Fence, Formula } from './figures.tsx';

export function Link({ href, children }: { href: string | undefined; children: ReactNode }) {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href}>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

export const TableFrame = ({ children }: { children?: ReactNode }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
  <div className="table-frame" tabIndex={0}>
    <table>{children}</table>
  </div>
);

export const components: Components = {
  a: ({ href, children }) => <Link href={href}>{children}</Link>,
  img: ({ src, alt }) => (
    <Link href={src}>
      <Image aria-label="Image:" /> {alt || src}
    </Link>
  ),
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
  table: TableFrame,
  cite: Chip,
  code: ({ className, children }) =>
    className?.includes('math-inline') ? <Formula tex={String(children)} /> : <code>{children}</code>,
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== 'element') return null;
    const text = code.children[0]?.type === 'text' ? code.children[0].value : '';
    const language = /language-([^,]*)/.exec(String(code.properties.className))?.[1] ?? '';
    return <Fence code={text.trimEnd()} language={language} />;
  },
};
