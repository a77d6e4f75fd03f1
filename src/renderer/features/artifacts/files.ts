import type { Entry } from '../../../core/contract/entry.ts';
import { baseName } from '../../../core/contract/format.ts';

export const artifactName = (path: string) => path.replace(/^files\//, '');

/** A name without a dot, such as Dockerfile, is its own extension. */
export const extensionOf = (path: string) => baseName(path).split('.').at(-1)?.toLowerCase() ?? '';

/** The entry that last wrote each path. */
export function lastWriters(entries: Entry[]): Map<string, Entry> {
  const writers = new Map<string, Entry>();
  for (const entry of entries) for (const { path } of entry.attachments) writers.set(path, entry);
  return writers;
}

export function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
