import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { messageOf, RiffError } from '../../../core/contract/errors.ts';
import { type ExportFormat, exportFormatSchema } from '../../../core/contract/library.ts';
import { exportDebate } from '../../../core/debate/export/export.ts';
import { findPlace } from '../../../core/debate/store/catalog.ts';
import { riffHome } from '../../../core/system/home.ts';
import { err, inert, out, printJson } from '../../output/terminal.ts';
import { absolutePath } from './arguments.ts';

function formatOf(given: string | undefined, output: string): ExportFormat {
  if (given === undefined)
    return exportFormatSchema.catch('md').parse(extname(output).slice(1).toLowerCase());
  const { data } = exportFormatSchema.safeParse(given.toLowerCase().replace(/^markdown$/, 'md'));
  if (data) return data;
  throw new RiffError(
    'INVALID',
    `Unknown format “${given}”. Use one of: ${exportFormatSchema.options.join(', ')}.`,
  );
}

export async function exportToTerminal(
  id: string,
  options: { format?: string; output?: string },
): Promise<void> {
  const { output = '-' } = options;
  const format = formatOf(options.format, output);
  const { text } = await exportDebate(await findPlace(riffHome(process.env), id), format);
  if (output === '-')
    return format === 'json' ? printJson(JSON.parse(text), 2) : out.line(inert(text).trimEnd());
  const path = absolutePath(output);
  await writeFile(path, text).catch((error) => {
    throw new RiffError('INVALID', `Cannot write ${path}: ${messageOf(error)}`);
  });
  err.line(`Wrote ${inert(path)}`);
}
