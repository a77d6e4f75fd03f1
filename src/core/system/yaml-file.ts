// YAML as people type it. Every scalar is read as the text it is spelt with, and every fault has a file and a line.
import {
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  visit,
} from 'yaml';
import { z } from 'zod';
import { messageOf, RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { readManifestText, readSetupFile } from './setup-file.ts';

/** A mapping that refuses keys it does not know, since a misspelt one would otherwise be lost in silence. */
export const keys = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: ({ code }) =>
      `${code === 'unrecognized_keys' ? 'Unknown key' : 'Expected `key: value` lines'}. The keys here are ${Object.keys(shape).join(', ')}.`,
  });

export const text = z.string({
  error: ({ input }) =>
    input === undefined ? 'It is missing or blank.' : 'Expected text. Put it in quotes.',
});

const MAX_FAULTS = 10;
/** Lines copied from a chat or a web page, where the parser's own message would mislead. */
const PASTING_FAULTS: [RegExp, string][] = [
  [/^```/, 'This is a Markdown code fence. Delete the ``` lines.'],
  [/^[ -]*(\w+:)?\u00a0/, 'This line has a no-break space where YAML needs a plain one. Type it again.'],
];
const PROSE_KEYS = ['title', 'prompt', 'name', 'role_prompt', 'description'];

/** Asked first, because building the document takes a stack frame or more for each level. */
function isTooDeep(source: string): boolean {
  const parser = new Parser();
  for (const token of new Lexer().lex(source)) {
    Array.from(parser.next(token));
    if (parser.stack.length > limits.yaml.nesting) return true;
  }
  return false;
}

// The parser's own search for duplicates grows with the square of the keys.
const PARSING = { prettyErrors: false, uniqueKeys: false, merge: true, logLevel: 'error' } as const;
const CONVERTING = { maxAliasCount: limits.yaml.aliases };

export class YamlFile {
  private readonly lines = new LineCounter();
  private readonly document;
  private readonly value: unknown;
  private typed?: unknown;

  /** What stands under a `dataKey` is the user's own data, to be read with `dataAt`. */
  constructor(
    readonly path: string,
    private readonly source: string,
    private readonly dataKey?: string,
  ) {
    const fail = (fault: string) => new RiffError('INVALID', `${path}: ${fault}.`);
    if (isTooDeep(source)) throw fail(`It is nested over ${limits.yaml.nesting} levels deep`);
    this.document = parseDocument(source, { ...PARSING, schema: 'failsafe', lineCounter: this.lines });
    const [error] = this.document.errors;
    if (error) {
      const key = /^[\s-]*(\w+):/.exec(this.lineAt(error.pos[0]).text)?.[1];
      const fault = error.code === 'MULTIPLE_DOCS' ? 'A second document starts here' : error.message;
      const hint = error.code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Put text that holds “: ” in quotes.' : '';
      throw this.faultAt(error.pos[0], key, `${fault}.${hint}`);
    }
    this.tidyKeys();
    try {
      this.value = this.document.toJS(CONVERTING) ?? {};
    } catch (error) {
      throw fail(messageOf(error));
    }
  }

  has(key: string): boolean {
    return this.document.has(key);
  }

  parse<T>(schema: z.ZodType<T>): T {
    const result = schema.safeParse(this.value === '' ? {} : this.value);
    if (result.success) return result.data;
    // A misspelt key first: it is often why another is missing.
    const unknown = result.error.issues.flatMap((issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => ({ ...issue, path: [...issue.path, key] }))
        : [],
    );
    const faults = unknown.length ? unknown : result.error.issues;
    const messages = faults
      .slice(0, MAX_FAULTS)
      .map(({ path, message }) => this.fault(path, message).message);
    throw new RiffError('INVALID', messages.join('\n'));
  }

  /** A value with YAML's own types, and its keys as they are spelt. */
  dataAt(path: (string | number)[]): unknown {
    if (this.typed === undefined) {
      const document = parseDocument(this.source, PARSING);
      visit(document, {
        Scalar: (_, scalar) => {
          // A long id, or infinity, would not come through JSON as a number.
          if (typeof scalar.value === 'number' && !(Math.abs(scalar.value) <= Number.MAX_SAFE_INTEGER))
            scalar.value = scalar.source;
        },
      });
      this.typed = document.toJS(CONVERTING);
    }
    return path.reduce((parent, step) => {
      const children = Object(parent);
      return children[step] ?? Object.entries(children).find(([key]) => key.toLowerCase() === step)?.[1];
    }, this.typed);
  }

  fault(path: PropertyKey[], message: string): RiffError {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const step of path) {
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && key.value === step)
        : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
    }
    return this.faultAt(
      offset,
      path.findLast((step) => typeof step === 'string'),
      message,
    );
  }

  private lineAt(offset: number) {
    const line = this.lines.linePos(offset).line || 1;
    return { line, text: this.source.slice(this.lines.lineStarts[line - 1], this.lines.lineStarts[line]) };
  }

  private faultAt(offset: number, key: unknown, message: string): RiffError {
    const { line, text } = this.lineAt(offset);
    const pasted = PASTING_FAULTS.find(([pattern]) => pattern.test(text))?.[1];
    return new RiffError(
      'INVALID',
      `${this.path}:${line}: ${pasted ?? `${key === undefined ? '' : `${key}: `}${message}`}`,
    );
  }

  /** Keys are taken in any letter case and only once, and a blank or null value is an absent one. */
  private tidyKeys(): void {
    visit(this.document, {
      Map: (_, map, ancestors) => {
        const isData = ancestors.some((above) => isPair(above) && String(above.key) === this.dataKey);
        const seen = new Set<unknown>();
        for (const pair of map.items) {
          const { key, value } = pair;
          if (!isScalar(key) || typeof key.value !== 'string') continue;
          if (!isData) key.value = key.value.toLowerCase();
          if (seen.has(key.value))
            throw this.faultAt(key.range?.[0] ?? 0, key.value, 'It is given twice. Keep one.');
          seen.add(key.value);
          if (isData || !isScalar(value)) continue;
          const spelt = String(value.value ?? '').trim();
          // Prose such as “issue #12”, as opposed to a comment, which has a space after its mark.
          if (
            value.type === 'PLAIN' &&
            /^[^\s#]/.test(value.comment ?? '') &&
            PROSE_KEYS.includes(String(key.value))
          )
            throw this.faultAt(
              key.range?.[0] ?? 0,
              key.value,
              `YAML drops “#${value.comment}” as a comment. Put the text in quotes.`,
            );
          if (!spelt || (value.type === 'PLAIN' && /^(~|null)$/i.test(spelt))) value.value = undefined;
        }
      },
    });
  }
}

export async function readYaml(path: string): Promise<YamlFile | undefined> {
  const source = await readSetupFile(path, limits.yaml.bytes);
  return source === undefined ? undefined : new YamlFile(path, source);
}

export async function readManifestYaml(path: string): Promise<YamlFile | undefined> {
  const source = await readManifestText(path);
  if (source === undefined) return undefined;
  const file = new YamlFile(path, source, 'context');
  if (file.has('prompt') && !file.has('tasks'))
    throw new RiffError('INVALID', `${path} is a debate's draft, which \`riffctl publish\` takes.`);
  return file;
}
