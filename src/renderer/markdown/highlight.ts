import { useEffect, useRef, useState } from 'react';
import type { HighlightRequest, Line } from './highlight-worker.ts';

/** Code past this is left uncoloured. */
const HIGHLIGHT_CHARS = 40_000;

interface Highlighted {
  code: string;
  lines: Line[];
}

let worker: Worker | undefined;
const sentLanguages = new Set<string>();

async function highlight(code: string, language: string): Promise<Line[] | undefined> {
  const { bundledLanguages } = await import('shiki/langs');
  if (!Object.hasOwn(bundledLanguages, language)) return undefined;
  const { default: grammars } = await bundledLanguages[language as keyof typeof bundledLanguages]();
  const request: HighlightRequest = { code, language, ...(!sentLanguages.has(language) && { grammars }) };
  sentLanguages.add(language);

  worker ??= new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' });
  const { port1: replies, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => {
    replies.onmessage = ({ data }) => {
      replies.close();
      resolve(data);
    };
  });
}

/** The start of the code, coloured. While code streams in, this trails it by one request. */
export function useHighlighted(wholeCode: string, language: string): Highlighted | undefined {
  const code = wholeCode.slice(0, HIGHLIGHT_CHARS);
  const [answer, setAnswer] = useState<{ code: string; language: string; lines?: Line[] }>();
  const asking = useRef(false);

  useEffect(() => {
    if (!code || !language || asking.current) return;
    if (answer?.language === language && answer.code === code) return;
    asking.current = true;
    highlight(code, language.toLowerCase())
      // A grammar that cannot be fetched leaves the code readable, only uncoloured.
      .catch(() => undefined)
      .then((lines) => {
        asking.current = false;
        // Finished lines keep their identity, so they do not render again.
        const grew = answer?.language === language && code.startsWith(answer.code);
        const kept = (grew && answer.lines?.slice(0, -1)) || [];
        setAnswer({ code, language, lines: lines && [...kept, ...lines.slice(kept.length)] });
      });
  }, [code, language, answer]);

  return answer?.lines && code.startsWith(answer.code)
    ? { code: answer.code, lines: answer.lines }
    : undefined;
}
