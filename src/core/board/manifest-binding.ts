import { z } from 'zod';
import { nameSchema } from '../contract/board-input.ts';
import { readManifestText, text, YamlFile } from '../system/yaml-file.ts';

const binding = z.object(
  { project: text.pipe(nameSchema).optional() },
  { error: 'Expected `key: value` lines.' },
);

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
  return new YamlFile(path, projectLines(source) || source, 'context').parse(binding).project;
}
