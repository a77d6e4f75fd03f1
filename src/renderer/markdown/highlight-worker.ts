// Grammars take hundreds of milliseconds to compile, so they run here and never hold up a frame.
import { createCssVariablesTheme, createHighlighterCoreSync, type LanguageRegistration } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';

export interface HighlightRequest {
  code: string;
  language: string;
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

addEventListener(
  'message',
  ({ data: { code, language, grammars }, ports }: MessageEvent<HighlightRequest>) => {
    let lines: Line[] | undefined;
    try {
      if (grammars) highlighter.loadLanguageSync(grammars);
      lines = highlighter
        .codeToTokensBase(code, {
          lang: language,
          theme,
          tokenizeMaxLineLength: 1000,
          tokenizeTimeLimit: 3000,
        })
        .map((line) => line.map(({ content, color }) => ({ content, color })));
    } finally {
      ports[0]?.postMessage(lines);
    }
  },
);
