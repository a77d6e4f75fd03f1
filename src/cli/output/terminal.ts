import { stripVTControlCharacters, styleText } from 'node:util';

export type Style = Parameters<typeof styleText>[0];

/** Controls, and the marks that reorder text. Taking ESC out disarms a sequence even if it came in two pieces. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Anything from an agent or a file passes through here before it reaches a terminal. */
export const inert = (text: string) => stripVTControlCharacters(text).replace(CONTROLS, '');

export const inertLine = (text: string) => inert(text).replace(/\s+/g, ' ');

function channel(stream: NodeJS.WriteStream) {
  const coloured = stream.isTTY && !process.env.NO_COLOR && stream.hasColors();
  return {
    stream,
    paint: (style: Style, text: string) =>
      coloured ? styleText(style, text, { validateStream: false }) : text,
    line: (text = '') => void stream.write(`${text}\n`),
  };
}

/** Results. */
export const out = channel(process.stdout);
/** Progress and errors. */
export const err = channel(process.stderr);

/** JSON.stringify leaves C1 controls raw, and U+2028, which some line readers split on. */
export function printJson(value: unknown, indent?: number): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  out.line(
    JSON.stringify(value, null, indent).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escaped),
  );
}

export const shortID = (id: string) => inertLine(/^[\da-f-]{36}$/i.test(id) ? id.slice(0, 8) : id);
