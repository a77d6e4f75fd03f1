// What processes tell each other about a run, as empty files. They mean nothing unless the lock is held.
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listNames, PRIVATE_FILE } from '../../system/files.ts';
import { layout } from './layout.ts';

/** `judging` is the run's own news; the others are requests to it. */
const flags = ['stop', 'pause', 'verdict', 'judging'] as const;
export type Flag = (typeof flags)[number];

const pathOf = (folder: string, flag: Flag) => join(layout(folder).run, `${flag}.flag`);

export const raiseFlag = (folder: string, flag: Flag) =>
  writeFile(pathOf(folder, flag), '', { mode: PRIVATE_FILE });

export const lowerFlag = (folder: string, flag: Flag) => rm(pathOf(folder, flag), { force: true });

export const flagsAmong = (names: string[]) => flags.filter((flag) => names.includes(`${flag}.flag`));

export const readFlags = async (folder: string) => flagsAmong(await listNames(layout(folder).run));

export async function lowerAllFlags(folder: string): Promise<void> {
  await Promise.all((await readFlags(folder)).map((flag) => lowerFlag(folder, flag)));
}
