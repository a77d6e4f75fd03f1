// Fenced blocks that are drawn rather than listed. Their libraries load when one first appears.
import { lazy, Suspense, useCallback, useSyncExternalStore } from 'react';
import { CopyButton } from '../ui/copy-button.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { CodeBlock } from './code.tsx';

const LazyFormula = lazy(() => import('./formula.tsx'));

export const Formula = ({ tex, display = false }: { tex: string; display?: boolean }) => (
  <Suspense fallback={<code>{tex}</code>}>
    <LazyFormula tex={tex} display={display} />
  </Suspense>
);

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function currentScheme() {
  const { theme } = document.documentElement.dataset;
  return theme === 'dark' || (theme !== 'light' && systemIsDark.matches) ? 'dark' : 'light';
}

function onSchemeChange(listener: () => void) {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  systemIsDark.addEventListener('change', listener);
  return () => {
    observer.disconnect();
    systemIsDark.removeEventListener('change', listener);
  };
}

/** Shows its source until it is drawn, and for good if it cannot be. */
function Diagram({ code }: { code: string }) {
  const scheme = useSyncExternalStore(onSchemeChange, currentScheme);
  const { value } = useLoaded(
    useCallback(async () => (await import('./draw-diagram.ts')).drawDiagram(code, scheme), [code, scheme]),
  );
  if (!value) return <CodeBlock code={code} language="text" />;
  return (
    <figure className="code-block diagram">
      <img {...value} alt={`Diagram: ${code}`} />
      <CopyButton text={code} label="Copy the diagram's source" />
    </figure>
  );
}

export function Fence({ code, language, live }: { code: string; language: string; live?: boolean }) {
  const kind = language.toLowerCase();
  if (kind === 'mermaid' && !live) return <Diagram code={code} />;
  return kind === 'math' ? <Formula tex={code} display /> : <CodeBlock code={code} language={language} />;
}
