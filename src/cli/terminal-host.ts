import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import type { Host } from '../core/api/host.ts';
import { RiffError } from '../core/contract/errors.ts';
import { hasDisplay } from './desktop.ts';

export const terminalHost: Host = {
  async reveal(path) {
    if (!hasDisplay())
      throw new RiffError('CONFLICT', `There is no desktop here to show it on. It is at ${path}`);
    if (process.platform === 'darwin') {
      await promisify(execFile)('/usr/bin/open', ['-R', path]);
      return;
    }
    // Opening the path itself could run a file that an agent wrote.
    const { default: open } = await import('open');
    await open(dirname(path));
  },

  async trash(path) {
    const { default: trash } = await import('trash');
    await trash(path, { glob: false });
  },
};
