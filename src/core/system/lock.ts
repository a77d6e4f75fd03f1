// A lock is an empty file whose name says which process holds it. proper-lockfile goes by age instead: it would
// make us wait out a dead holder, and would rob a live one after a laptop's sleep.
import { createHash, randomBytes } from 'node:crypto';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RiffError } from '../contract/errors.ts';
import { listNames, PRIVATE_FILE, PRIVATE_FOLDER, unlessMissing } from './files.ts';
import { processStart } from './process-identity.ts';

export interface Lock {
  release(): Promise<void>;
}

/** Holds only for this very process and folder, so neither a reused id nor a copied folder passes for the holder. */
async function proof(folder: string, pid: number): Promise<string | undefined> {
  const [start, stats] = await Promise.all([processStart(pid), stat(folder).catch(unlessMissing)]);
  return start && stats && createHash('sha256').update(`${start} ${stats.ino}`).digest('hex').slice(0, 12);
}

async function claimsAmong(folder: string, name: string, files: string[]) {
  const claims = [];
  for (const file of files) {
    const [, claimed, pid, given] = /^(.+)\.([1-9]\d{0,8})\.(\w+)\.\w+\.lock$/.exec(file) ?? [];
    if (claimed !== name) continue;
    claims.push({ file, pid: Number(pid), live: given === (await proof(folder, Number(pid))) });
  }
  return claims;
}

/** The id of the live process that holds the lock. `files` is the folder's listing, if the caller has it. */
export async function lockHolder(
  folder: string,
  name: string,
  files?: string[],
): Promise<number | undefined> {
  const claims = await claimsAmong(folder, name, files ?? (await listNames(folder)));
  return claims.find(({ live }) => live)?.pid;
}

/**
 * Claims first and looks second, so of two racers at least one sees the other and steps back.
 * Resolves to the holder's process id if the lock is still held after `waitMs`.
 */
export async function acquireLock(folder: string, name: string, waitMs = 200): Promise<Lock | number> {
  await mkdir(folder, { recursive: true, mode: PRIVATE_FOLDER });
  const mine = `${name}.${process.pid}.${await proof(folder, process.pid)}.${randomBytes(4).toString('hex')}.lock`;
  const remove = (file: string) => rm(join(folder, file), { force: true });
  // On a disk that has turned read-only, the claim goes when the disk comes back or this process ends.
  const release = (): Promise<void> => remove(mine).catch(() => void setTimeout(release, 1000).unref());
  const deadline = Date.now() + waitMs;
  for (let tries = 1; ; tries++) {
    await writeFile(join(folder, mine), '', { mode: PRIVATE_FILE });
    const others = await claimsAmong(
      folder,
      name,
      (await listNames(folder)).filter((file) => file !== mine),
    );
    await Promise.all(others.filter(({ live }) => !live).map(({ file }) => remove(file)));
    if (!others.some(({ live }) => live)) return { release };
    await remove(mine);
    await sleep(Math.random() * Math.min(100, 10 * tries));
    const holder = Date.now() > deadline && tries > 3 && (await lockHolder(folder, name));
    if (holder) return holder;
  }
}

/** For a short read, change and write that other processes may attempt at the same moment. */
export async function withLock<T>(folder: string, name: string, task: () => Promise<T>): Promise<T> {
  const lock = await acquireLock(folder, name, 10_000);
  if (typeof lock === 'number')
    throw new RiffError('CONFLICT', `Process ${lock} is changing this. Try again.`);
  try {
    return await task();
  } finally {
    await lock.release();
  }
}
