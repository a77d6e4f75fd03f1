// files/ as the reader may see it: regular files only, and never by way of a link that leads out.
import { lstat, readdir, readFile, realpath } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { setImmediate as nextTask } from 'node:timers/promises';
import type { Artifact, ArtifactContent } from '../../contract/debate-view.ts';
import { RiffError } from '../../contract/errors.ts';
import { limits } from '../../contract/limits.ts';
import { pathWithin, unlessMissing } from '../../system/files.ts';
import { mapInBatches } from '../../system/serial.ts';
import { layout } from './layout.ts';

const PIECE_CHARS = 256_000;

const imageTypes = new Map(
  Object.entries({
    '.png': 'png',
    '.jpg': 'jpeg',
    '.jpeg': 'jpeg',
    '.gif': 'gif',
    '.webp': 'webp',
    '.avif': 'avif',
    '.svg': 'svg+xml',
  }),
);

async function walk(folder: string, path: string): Promise<Artifact[]> {
  const stats = await lstat(join(folder, path)).catch(() => undefined);
  if (stats?.isFile()) return [{ path, size: stats.size, modifiedAt: stats.mtime.toISOString() }];
  if (!stats?.isDirectory()) return [];
  const names = await readdir(join(folder, path)).catch(() => []);
  const shown = names.filter((name) => name !== '.DS_Store');
  return (await mapInBatches(shown, (name) => walk(folder, `${path}/${name}`))).flat();
}

export async function listArtifacts(folder: string): Promise<Artifact[]> {
  const artifacts = await walk(folder, 'files');
  return artifacts.sort((a, b) => b.modifiedAt.localeCompare(a.modifiedAt) || a.path.localeCompare(b.path));
}

export async function locateArtifact(folder: string, path: string): Promise<{ file: string; size: number }> {
  const file = path.includes('\0') ? undefined : await realpath(join(folder, path)).catch(unlessMissing);
  const inside = file && pathWithin(layout(await realpath(folder)).files, file);
  const stats = inside ? await lstat(file) : undefined;
  if (!file || !stats?.isFile())
    throw new RiffError('NOT_FOUND', `${path} is not a file in this debate's files/.`);
  return { file, size: stats.size };
}

export async function readArtifact(folder: string, path: string): Promise<ArtifactContent> {
  const { file, size } = await locateArtifact(folder, path);
  if (size > limits.artifactBytes) {
    const limit = limits.artifactBytes / 2 ** 20;
    throw new RiffError(
      'INVALID',
      `${path} is over ${limit} MB, too large to show. Reveal it and open it elsewhere.`,
    );
  }
  const bytes = await readFile(file);
  const image = imageTypes.get(extname(file).toLowerCase());
  if (image) return { kind: 'image', dataURL: `data:image/${image};base64,${bytes.toString('base64')}` };
  return bytes.includes(0) ? { kind: 'binary' } : { kind: 'text', text: new TextDecoder().decode(bytes) };
}

export async function* inPieces(content: ArtifactContent): AsyncGenerator<ArtifactContent> {
  if (content.kind !== 'text') return yield content;
  for (let at = 0; at < content.text.length; at += PIECE_CHARS) {
    yield { kind: 'text', text: content.text.slice(at, at + PIECE_CHARS) };
    // Debates stream on in between.
    await nextTask();
  }
}
