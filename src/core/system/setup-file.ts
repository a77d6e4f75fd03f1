// The text of a file that a person typed, without the cost of loading a parser.
import { promises as fs } from 'node:fs'; // Loaded at the first call, as in files.ts.
import { RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { readText, unlessMissing } from './files.ts';

export async function readSetupFile(
  path: string,
  maxBytes: number,
  advice = 'Put the detail in a support folder.',
): Promise<string | undefined> {
  const stats = await fs.stat(path).catch(unlessMissing);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new RiffError('INVALID', `${path} is not a file.`);
  if (stats.size > maxBytes) {
    throw new RiffError('INVALID', `${path} is over ${maxBytes / 2 ** 20} MB. ${advice}`);
  }
  return (await readText(path))?.replace(/\r\n?/g, '\n');
}

/** The text of a repository's riff.yaml, or of any manifest of tasks. */
export const readManifestText = (path: string) =>
  readSetupFile(path, limits.board.manifestBytes, 'Split its tasks among several files.');
