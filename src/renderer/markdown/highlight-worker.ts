// Grammars take hundreds of milliseconds to compile, so they run here and never hold up a frame.
import {
  createCssVariablesTheme,
  createHighlighterCoreSync,
  type GrammarState,
  type LanguageRegistration,
} from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';

export interface HighlightRequest {
  code: string;
  language: string;
  /** Where the first line that is wanted begins. */
  from: number;
  /** Sent with the first request in a language. */
  grammars?: LanguageRegistration[];
}

export type Line = { content: string; color?: string }[];

const theme = createCssVariablesTheme({ variablePrefix: '--code-' });
const highlighter = createHighlighterCoreSync({
  themes: [theme],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

const REMEMBERED = 16;
/** Where the grammar stood after the whole lines of recent requests, so that code which grows is read only once. */
const states = new Map<string, GrammarState | undefined>();

function tokenise({ code, language: lang, from }: HighlightRequest) {
  const read = (text: string, grammarState?: GrammarState) =>
    highlighter.codeToTokensBase(text, {
      lang,
      theme,
      grammarState,
      tokenizeMaxLineLength: 1000,
      tokenizeTimeLimit: 3000,
    });
  const keyAt = (end: number) => `${lang} ${code.slice(0, end)}`;
  const linesBetween = (start: number, end: number) => code.slice(start, end).replace(/\r?\n$/, '');

  let state = states.get(keyAt(from));
  if (from > 0) state ??= highlighter.getLastGrammarState(read(linesBetween(0, from)));
  const lastStart = code.lastIndexOf('\n') + 1;
  const whole = lastStart > from ? read(linesBetween(from, lastStart), state) : [];
  if (whole.length > 0) state = highlighter.getLastGrammarState(whole);

  states.delete(keyAt(from));
  states.set(keyAt(lastStart), state);
  for (const key of [...states.keys()].slice(0, -REMEMBERED)) states.delete(key);
  return [...whole, ...read(code.slice(lastStart), state)];
}

addEventListener('message', ({ data, ports }: MessageEvent<HighlightRequest>) => {
  let lines: Line[] | undefined;
  try {
    if (data.grammars) highlighter.loadLanguageSync(data.grammars);
    lines = tokenise(data).map((line) => line.map(({ content, color }) => ({ content, color })));
  } finally {
    ports[0]?.postMessage(lines);
  }
});
