import { z } from 'zod';
import { nameSchema } from '../contract/board-input.ts';
import { readYaml } from '../system/yaml-file.ts';

/** The name of the project that a riff.yaml binds its repository to. */
export const boundProject = async (path: string) =>
  (await readYaml(path))?.parse(z.object({ project: nameSchema.optional() })).project;
