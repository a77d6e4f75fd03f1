import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { acquireLock, lockHolder, withLock } from '../../../src/core/system/lock.ts';
import { scratch } from '../../support/fake-stage.ts';

async function holdInAnotherProcess(folder) {
  const code = `const { acquireLock } = await import('./src/core/system/lock.ts');
    await acquireLock(process.argv[1], 'run'); console.log('held'); setInterval(() => {}, 1000);`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', code, folder]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return child;
}

test("a sleeping process keeps its lock however old it is, and a dead one's is taken at once", async () => {
  const folder = scratch();
  const child = await holdInAnotherProcess(folder);
  child.kill('SIGSTOP');
  utimesSync(join(folder, readdirSync(folder)[0]), 0, 0);
  expect(await acquireLock(folder, 'run')).toBe(child.pid);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await acquireLock(folder, 'run', 0)).toHaveProperty('release');
  expect(readdirSync(folder)).toHaveLength(1);
});

test('neither a reused process id nor a copied folder passes for the holder', async () => {
  const [folder, copy] = [scratch(), scratch()];
  await acquireLock(folder, 'run');
  cpSync(folder, copy, { recursive: true });
  expect([await lockHolder(folder, 'run'), await lockHolder(copy, 'run')]).toEqual([process.pid, undefined]);
  const [name] = readdirSync(folder);
  renameSync(join(folder, name), join(folder, name.replace(`.${process.pid}.`, `.${process.ppid}.`)));
  expect(await lockHolder(folder, 'run')).toBeUndefined();
});

test('of many racers exactly one gets the lock', async () => {
  const folder = scratch();
  const results = await Promise.all(Array.from({ length: 8 }, () => acquireLock(folder, 'run')));
  expect(results.filter((result) => typeof result !== 'number')).toHaveLength(1);
});

test('edits under a lock never overlap', async () => {
  const folder = scratch();
  let count = 0;
  const increment = async () => {
    const read = count;
    await new Promise(setImmediate);
    count = read + 1;
  };
  await Promise.all(Array.from({ length: 8 }, () => withLock(folder, 'edit', increment)));
  expect(count).toBe(8);
});
