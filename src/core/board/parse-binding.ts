import { z } from 'zod';
import { nameSchema } from '../contract/board-input.ts';
import { text, YamlFile } from '../system/yaml-file.ts';

const binding = z.object(
  { project: text.pipe(nameSchema).optional() },
  { error: 'Expected `key: value` lines.' },
);

export const parseBinding = (path: string, source: string) =>
  new YamlFile(path, source, 'context').parse(binding).project;
