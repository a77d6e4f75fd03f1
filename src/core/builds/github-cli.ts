// Runs `gh` so that it never prompts, and prints the same whatever the user's terminal settings.
import type { z } from 'zod';
import { RiffError } from '../contract/errors.ts';
import { startChild, within } from '../system/child.ts';
import { ExecutableFinder } from '../system/executables.ts';
import { parseJson } from '../system/json.ts';

const DEADLINE_MS = 120_000;

export interface Gh {
  /** Rejects with gh's own message. Write free text as `--flag=text`, so that it is never read as a flag. */
  run(args: string[], input?: string): Promise<string>;
  /** Asks for the fields that the schema names. */
  view<T>(args: string[], schema: z.ZodType<T> & { shape: object }): Promise<T>;
}

export async function findGh(cwd: string, userEnv: NodeJS.ProcessEnv): Promise<Gh | undefined> {
  const found = await new ExecutableFinder(userEnv).find('gh', { path: '', searchPath: '' });
  if (!found) return undefined;
  const { GH_FORCE_TTY: _tty, CLICOLOR_FORCE: _colour, GH_DEBUG: _debug, DEBUG: _old, ...kept } = found.env;
  const env = { ...kept, GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' };

  const run: Gh['run'] = async (args, input) => {
    const child = startChild({ file: found.file, args: [...found.args, ...args], env }, cwd);
    let stdout = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      stdout += text;
    });
    child.stdin.end(input);
    const inTime = await within(DEADLINE_MS, child.exited);
    const { code, stderr, error } = await child.stop();
    if (code === 0) return stdout;
    const cause = inTime ? (error?.message ?? stderr.trim()) : `no answer in ${DEADLINE_MS / 1000} seconds`;
    throw new RiffError('INVALID', `\`gh ${args.slice(0, 2).join(' ')}\` failed: ${cause}`);
  };
  return {
    run,
    view: async (args, schema) =>
      parseJson(await run([...args, `--json=${Object.keys(schema.shape)}`]), schema),
  };
}
