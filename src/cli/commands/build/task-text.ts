import { spawnSync } from 'node:child_process';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { RiffError } from '../../../core/contract/errors.ts';
import { readText } from '../../../core/system/files.ts';
import { absolutePath, readPrompt } from '../debate/arguments.ts';

/** A file if there is one of that name, and otherwise the task itself, unless it can only be a mistyped name. */
export async function taskFromFlag(value: string): Promise<string> {
  const isFile = value === '-' || (await stat(absolutePath(value)).catch(() => undefined))?.isFile();
  const looksLikeFile = /^\S+\.(md|markdown|txt|rst)$|^(\.{0,2}|~)\/\S+$/i.test(value);
  return isFile || looksLikeFile ? ((await readPrompt(undefined, value)) ?? '') : value;
}

export async function taskFromEditor({ env } = process): Promise<string> {
  const editor =
    env.VISUAL ||
    env.EDITOR ||
    (process.stdin.isTTY && ['vim', 'vi', 'nano'].find((name) => which.sync(name, { nothrow: true })));
  if (!editor) throw new RiffError('INVALID', 'There is no task. Give `--prompt`, or set EDITOR.');
  const folder = await mkdtemp(join(tmpdir(), 'riff-task-'));
  const path = join(folder, 'TASK.md');
  await writeFile(path, '\n<!-- Describe the task above. Lines that start like this one are dropped. -->\n');
  // Through the shell, since EDITOR may hold arguments.
  const file = process.platform === 'win32' ? '"%RIFF_TASK%"' : '"$RIFF_TASK"';
  const { status } = spawnSync(`${editor} ${file}`, {
    shell: true,
    stdio: 'inherit',
    env: { ...env, RIFF_TASK: path },
  });
  if (status !== 0)
    throw new RiffError('INVALID', `The editor \`${editor}\` failed. What it saved is in ${path}.`);
  const text = (await readText(path)) ?? '';
  await rm(folder, { recursive: true, force: true });
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*<!--.*$/gm, '')
    .trim();
}
