// Not globby: it obeys .gitignore files above the allowed folder, and cannot be stopped part-way.
import { readdir } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readPlainText } from './text-files.ts';

interface Rules {
  folder: string;
  patterns: Ignore;
}

export const slashed = (from: string, to: string) => relative(from, to).split(sep).join('/');

/** The regular files under `start`, in order, without .git, what git ignores, or anything behind a link. */
export async function* walk(start: string, root: string, signal: AbortSignal): AsyncGenerator<string> {
  let inherited: Rules[] = [];
  let folder = root;
  for (const name of relative(root, start).split(sep).filter(Boolean)) {
    inherited = (await enter(folder, inherited)).rules;
    folder = join(folder, name);
    // Whoever asks for an ignored folder by name wants to see inside it.
    if (isIgnored(folder, '/', inherited)) inherited = [];
  }
  yield* descend(start, inherited, signal);
}

async function* descend(folder: string, inherited: Rules[], signal: AbortSignal): AsyncGenerator<string> {
  if (signal.aborted) return;
  const { entries, rules } = await enter(folder, inherited);
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.name === '.git' || isIgnored(path, entry.isDirectory() ? '/' : '', rules)) continue;
    if (entry.isDirectory()) yield* descend(path, rules, signal);
    else if (entry.isFile()) yield path;
  }
}

async function enter(folder: string, rules: Rules[]) {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  if (!entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) return { entries, rules };
  const text = await readPlainText(join(folder, '.gitignore')).catch(() => '');
  return { entries, rules: [{ folder, patterns: ignore({ allowRelativePaths: true }).add(text) }, ...rules] };
}

/** The nearest .gitignore that has a say decides. */
function isIgnored(path: string, suffix: string, rules: Rules[]) {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(slashed(folder, path) + suffix);
    if (ignored || unignored) return ignored;
  }
  return false;
}
