// The `acpCommand` setting, read as a shell would read it but never given to one.
import { isAbsolute } from 'node:path';
import { parse } from 'shell-quote';
import type { Executable, ExecutableFinder } from '../../system/executables.ts';
import { expandHome } from '../../system/home.ts';
import { AgentError } from '../agent-error.ts';

export interface CustomCommand extends Executable {
  /** The `NAME=value` words before the program: all of the environment that it is given. */
  variables?: Record<string, string>;
}

export function parseCommandLine(line: string, env: NodeJS.ProcessEnv) {
  const words = parse(line, (name) => env[name] ?? '').map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new Error('The custom command is one program and its arguments. Quote any | & ; < > ( ) or #.');
  });
  const variables: Record<string, string> = {};
  for (const [index, word] of words.entries()) {
    const [, name, value = ''] = word.match(/^(\w+)=(.*)$/s) ?? [];
    if (!name) {
      const args = words.slice(index + 1).map((arg) => expandHome(arg, env));
      return { variables, program: expandHome(word, env), args };
    }
    variables[name] = expandHome(value, env);
  }
  throw new Error('The custom command names no program.');
}

export async function findCustomCommand(
  finder: ExecutableFinder,
  line: string,
  searchPath: string,
  env: NodeJS.ProcessEnv,
): Promise<CustomCommand> {
  const { variables, program, args } = parseCommandLine(line, env);
  if (program.includes('/') && !isAbsolute(program)) {
    throw new Error(`Give the full path of \`${program}\` in the custom command.`);
  }
  const cli = await finder.find(program, { path: program, searchPath });
  if (!cli) throw new AgentError('missing-cli', `The \`${program}\` command was not found.`);
  return { ...cli, args: [...cli.args, ...args], variables };
}
