// Role files, and the other pieces that drafts and templates share.
import { join } from 'node:path';
import { stringify, type ToStringOptions } from 'yaml';
import { z } from 'zod';
import { RiffError } from '../../contract/errors.ts';
import { limits } from '../../contract/limits.ts';
import { type RoleInput, roleSchema } from '../../contract/new-debate.ts';
import { listNames } from '../../system/files.ts';
import { keys, readYaml, text, type YamlFile } from '../../system/yaml-file.ts';

export const PROMPT_PLACEHOLDER =
  'TODO: write the question to debate, with its constraints and what is to be decided.';
const ROLE_PLACEHOLDER = 'TODO: say what this role argues for, and what evidence it should bring.';

export const isPlaceholder = (value: string) => [PROMPT_PLACEHOLDER, ROLE_PLACEHOLDER].includes(value.trim());

export const writtenText = text.refine((value) => !isPlaceholder(value), {
  error: 'This is still the placeholder. Replace it.',
});

export const wholeNumberText = text
  .trim()
  .regex(/^[+-]?\d+(\.0+)?$/, { error: ({ input }) => `“${input}” is not a whole number.` })
  .transform(Number);

const { name, runtime, model, reasoning, instructions } = roleSchema.shape;
const roleFileSchema = keys({
  name: text.pipe(name).optional(),
  runtime: text.pipe(runtime).default('claude'),
  model: text.pipe(model.unwrap()).optional(),
  reasoning: text.pipe(reasoning.unwrap()).optional(),
  role_prompt: writtenText.pipe(instructions),
});

export function parseRoleFile(file: YamlFile, seat: number): RoleInput {
  const { name = `Role ${seat + 1}`, model, role_prompt, ...rest } = file.parse(roleFileSchema);
  return {
    name,
    ...rest,
    model: model?.toLowerCase() === 'default' ? undefined : model,
    instructions: role_prompt,
  };
}

/** In numeric order, with other names last. */
export async function roleFilesIn(folder: string): Promise<string[]> {
  const names = (await listNames(folder)).filter((file) => /^role-.*\.ya?ml$/i.test(file));
  const seat = (file: string) => Number(/^role-(\d+)\.\w+$/i.exec(file)?.[1] ?? Number.MAX_SAFE_INTEGER);
  return names.sort((a, b) => seat(a) - seat(b) || a.localeCompare(b)).map((file) => join(folder, file));
}

export async function readRoles(paths: string[], folder: string): Promise<RoleInput[]> {
  if (paths.length === 0) throw new RiffError('INVALID', `${folder} has no roles. Add a role-1.yaml.`);
  if (paths.length > limits.roles)
    throw new RiffError('INVALID', `${folder} has over ${limits.roles} roles.`);
  const roles: RoleInput[] = [];
  for (const path of paths) {
    const file = await readYaml(path);
    if (!file) throw new RiffError('INVALID', `${path} is missing.`);
    roles.push(parseRoleFile(file, roles.length));
  }
  return roles;
}

export const blankRoles = (count: number): RoleInput[] =>
  Array.from({ length: parseCount(count) }, (_, seat) => ({
    name: `Role ${seat + 1}`,
    runtime: 'claude',
    instructions: ROLE_PLACEHOLDER,
  }));

function parseCount(count: number): number {
  if (z.int().min(1).max(limits.roles).safeParse(count).success) return count;
  throw new RiffError('INVALID', `Roles must be at least 1 and at most ${limits.roles}.`);
}

export const withFinalNewline = (value: string) => (value.endsWith('\n') ? value : `${value}\n`);

export const toYaml = (value: object, options?: ToStringOptions) =>
  stringify(value, { lineWidth: 0, ...options });

/** By file name. A role file must have a prompt, so a role that argued from its name alone is told to. */
export const roleFiles = (roles: RoleInput[], prefix = ''): Record<string, string> =>
  Object.fromEntries(
    roles.map(({ name, runtime, model, reasoning, instructions }, seat) => [
      `${prefix}role-${seat + 1}.yaml`,
      toYaml({
        name,
        runtime,
        model: model || 'default',
        reasoning: reasoning ?? '',
        role_prompt: withFinalNewline(instructions.trim() || `Speak as ${name}.`),
      }),
    ]),
  );
