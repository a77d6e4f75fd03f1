import { startTransition, useEffect, useRef, useState } from 'react';
import type { HighlightRequest, Line } from './highlight-worker.ts';

/** Code past this is left uncoloured. */
const HIGHLIGHT_CHARS = 40_000;

interface Highlighted {
  code: string;
  lines: Line[];
}

let worker: Worker | undefined;
const sentLanguages = new Set<string>();

async function highlight(code: string, language: string, from: number): Promise<Line[] | undefined> {
  const { bundledLanguages } = await import('shiki/langs');
  if (!Object.hasOwn(bundledLanguages, language)) return undefined;
  const { default: grammars } = await bundledLanguages[language as keyof typeof bundledLanguages]();
  const request: HighlightRequest = {
    code,
    language,
    from,
    ...(!sentLanguages.has(language) && { grammars }),
  };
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

const grewFrom = (start: string, code: string) => code.slice(0, start.length) === start;

/** The start of the code, coloured. While code streams in, this trails it by one request. */
export function useHighlighted(wholeCode: string, language: string): Highlighted | undefined {
  const code = wholeCode.slice(0, HIGHLIGHT_CHARS);
  const [answer, setAnswer] = useState<{ code: string; language: string; lines?: Line[] }>();
  /** The answer that the request in flight will replace. */
  const asked = useRef<typeof answer | null>(null);

  useEffect(() => {
    if (!code || !language || asked.current === answer) return;
    if (answer?.language === language && answer.code === code) return;
    asked.current = answer;
    // Finished lines are kept, so they are neither read nor rendered again.
    const grew = answer?.language === language && grewFrom(answer.code, code);
    const kept = (grew && answer.lines?.slice(0, -1)) || [];
    const from = grew && kept.length > 0 ? answer.code.lastIndexOf('\n') + 1 : 0;
    highlight(code, language.toLowerCase(), from)
      // A grammar that cannot be fetched leaves the code readable, only uncoloured.
      .catch(() => undefined)
      .then((lines) => {
        startTransition(() => setAnswer({ code, language, lines: lines && [...kept, ...lines] }));
      });
  }, [code, language, answer]);

  return answer?.lines && grewFrom(answer.code, code)
    ? { code: answer.code, lines: answer.lines }
    : undefined;
}
