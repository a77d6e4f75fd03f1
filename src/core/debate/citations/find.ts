// Which files a turn cites, and which words it puts in their mouths. Pure.

export interface Reference {
  label: string;
  file: string;
  line?: number;
  endLine?: number;
  quote?: string;
}

const MOST_PER_TURN = 100;

const FENCED_CODE = /^ {0,3}(```|~~~)[\s\S]*?(^ {0,3}\1|(?![\s\S]))/gm;
const LINES = String.raw`:(\d{1,7})(?:[-–](\d{1,7}))?`;
/** In a code span a path may hold spaces. Bare, it starts at a word's edge, so that a URL's tail is not one. */
const REFERENCE = new RegExp(
  String.raw`\x60([^\x60\n:]{1,300})(?:${LINES})?\x60|(?<![\p{L}\p{N}_./:@~-])([\p{L}\p{N}_./@~-]{1,300})(?<!\.)(?:${LINES})?`,
  'gu',
);
const QUOTE = '["“]([^"“”\\n]{8,600})["”]';
const QUOTE_AFTER = new RegExp(`^\\)?(?: (?:says|reads|states|warns|notes))?[:,]? ${QUOTE}`);
const BLOCKQUOTE_AFTER = /^\)?(?: (?:says|reads|states|warns|notes))?:\s*\n((?:>.*\n?)+)/;
const QUOTE_BEFORE = new RegExp(`${QUOTE},? (?:\\(|[—–] ?|in |from |at )$`);

const isHost = (name: string) => /^[\w.-]+\.(com|org|net|io|dev|local|internal)$/i.test(name);
const looksLikeFile = (name: string) =>
  !isHost(name) &&
  /(^|[\p{L}\p{N}_/\])])\.\p{L}[\p{L}\p{N}]{0,11}$|\p{L}\/\p{L}+$|^[A-Z]\w+file$/u.test(name);

const COMMON_TYPES =
  'c cc cpp cs css csv ex go h hpp html ini java js json jsx kt lock md mjs php proto py rb rs scala sh sql swift tf toml ts tsx txt vue xml yaml yml'.split(
    ' ',
  );

/** If there is no such file, only these are failed citations: `Node.js` and `pool.max:20` claim nothing. */
export function isSurelyAFile({ file, line }: Reference): boolean {
  const [, type] = /\.(\w+)$/.exec(file) ?? [];
  if (!type || (line === undefined && /^[A-Z]\w*\.js$/.test(file))) return false;
  return file.includes('/') || COMMON_TYPES.includes(type.toLowerCase());
}

/** A file's name counts only with a line or a quotation, since a mere mention claims nothing. */
export function findReferences(turn: string): Reference[] {
  const text = turn.replace(FENCED_CODE, '');
  const found = new Map<string, Reference>();
  for (const match of text.matchAll(REFERENCE)) {
    const file = match[1] ?? match[4] ?? '';
    if (!looksLikeFile(file)) continue;
    const [line, endLine] = [match[2] ?? match[5], match[3] ?? match[6]].map((n) =>
      n ? Number(n) : undefined,
    );
    const end = match.index + match[0].length;
    const after = text.slice(end, end + 2000);
    const quote =
      QUOTE_AFTER.exec(after)?.[1] ??
      BLOCKQUOTE_AFTER.exec(after)?.[1]?.replace(/^> ?/gm, '').trim() ??
      QUOTE_BEFORE.exec(text.slice(Math.max(0, match.index - 620), match.index))?.[1];
    if (line === undefined && !quote) continue;
    const label = match[0].replaceAll('`', '');
    found.set(`${label}\n${quote}`, { label, file, line, endLine, quote });
    if (found.size === MOST_PER_TURN) break;
  }
  return [...found.values()];
}
