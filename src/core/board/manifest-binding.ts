import { limits } from '../contract/limits.ts';
import { readManifestText } from '../system/setup-file.ts';

/** The line as nearly everyone writes it, which needs no parser: loading one would double the time of `riff list`. */
const PLAIN_LINE = /^project: +(["']?)(?!null\b)(\w[\w.-]*(?: [\w.-]+)*)\1(?: +(?:#.*)?)?$/i;

/** Every line but those of the top-level `project` is blanked, so that a fault keeps its line number. */
function projectLines(source: string): string {
  let isOwn = false;
  const lines = source.split('\n').map((line) => {
    // An alias needs the rest of the file.
    if (/^[^\s#]/.test(line)) isOwn = /^["']?project["']? *:(?! *\*)/i.test(line);
    return isOwn ? line : '';
  });
  return lines.join('\n').trimEnd();
}

/** The name of the project that a riff.yaml binds its repository to. */
export async function boundProject(path: string): Promise<string | undefined> {
  const source = (await readManifestText(path)) ?? '';
  if (!/^[^#\n]*\bproject["']? *:/im.test(source)) return undefined;
  // Read alone where it can be, so that neither a long list of tasks nor a broken one matters.
  const own = projectLines(source);
  const [line = '', ...more] = own.split('\n').filter((text) => !/^ *(#.*)?$/.test(text));
  const name = more.length === 0 && line.length <= limits.board.nameChars && PLAIN_LINE.exec(line)?.[2];
  return name || (await import('./parse-binding.ts')).parseBinding(path, own || source);
}
