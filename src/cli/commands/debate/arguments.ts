import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Budget } from '../../../core/contract/conversation.ts';
import { messageOf, RiffError } from '../../../core/contract/errors.ts';
import { decodeText, errorCode } from '../../../core/system/files.ts';
import { expandHome } from '../../../core/system/home.ts';

/** `NAME:RUNTIME[:MODEL][=ROLE PROMPT]`. A model may hold colons, and a prompt anything. */
export function parseRole(text: string) {
  const [, name, runtime, model, instructions] =
    /^([^:=]*):([^:=]*)(?::([^=]*))?(?:=(.*))?$/s.exec(text) ?? [];
  if (name === undefined || runtime === undefined) {
    const shape = 'NAME:RUNTIME[:MODEL][=ROLE PROMPT], such as "Critic:codex=Find what breaks"';
    throw new RiffError('INVALID', `--role “${text}” has no runtime. Write it as ${shape}.`);
  }
  return { name, runtime, model, instructions };
}

export const absolutePath = (path: string) => resolve(expandHome(path, process.env));

/** The prompt from its argument, a file, or stdin for `-`. */
export async function readPrompt(
  prompt: string | undefined,
  file: string | undefined,
): Promise<string | undefined> {
  if (file === undefined) return prompt;
  if (prompt !== undefined) throw new RiffError('INVALID', 'Give a prompt or --prompt-file, not both.');
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(absolutePath(file))).catch((error) => {
    const cause = errorCode(error) === 'ENOENT' ? 'there is no such file. Check the path' : messageOf(error);
    throw new RiffError('INVALID', `Cannot read the prompt from ${file}: ${cause}.`);
  });
  return decodeText(bytes, file === '-' ? 'The input' : file).replace(/\r\n?/g, '\n');
}

export interface BudgetOptions {
  /** False from --no-budget. */
  budget?: string | false;
}

/** The unit must be given, since 5 could be dollars or tokens. */
export function budgetOf({ budget }: BudgetOptions): Budget | undefined {
  if (budget === undefined) return undefined;
  if (budget === false) return {};
  const [, dollars, usd] = /^(?:\$(\d*\.?\d+)|(\d*\.?\d+) ?usd)$/i.exec(budget.trim()) ?? [];
  if (dollars ?? usd) return { usd: Number(dollars ?? usd) };
  const [, count, unit = ''] = /^(\d*\.?\d+) ?(?:([km])(?: ?tokens)?|tokens)$/i.exec(budget.trim()) ?? [];
  if (count) return { tokens: Math.round(Number(count) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1)) };
  throw new RiffError(
    'INVALID',
    `--budget “${budget}” needs a unit: 2.50usd for cost, or 200k or 5000tokens for tokens.`,
  );
}
