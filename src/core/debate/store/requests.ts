// How one process asks something of the process that runs a debate: it leaves an empty file.
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listNames, PRIVATE_FILE } from '../../system/files.ts';
import { layout } from './layout.ts';

const requests = ['stop'] as const;
export type RunRequest = (typeof requests)[number];

const fileOf = (request: RunRequest) => `${request}.request`;

export const leaveRequest = (folder: string, request: RunRequest) =>
  writeFile(join(layout(folder).run, fileOf(request)), '', { mode: PRIVATE_FILE });

export async function readRequests(folder: string): Promise<RunRequest[]> {
  const names = await listNames(layout(folder).run);
  return requests.filter((request) => names.includes(fileOf(request)));
}

export async function clearRequests(folder: string): Promise<void> {
  await Promise.all(
    requests.map((request) => rm(join(layout(folder).run, fileOf(request)), { force: true })),
  );
}
