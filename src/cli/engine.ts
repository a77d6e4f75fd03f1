import { createRiff } from '../core/api/riff.ts';
import { terminalHost } from './terminal-host.ts';

/** This process's engine. Importing it costs, so commands that only read do without. */
export const riff = createRiff({ env: process.env, host: terminalHost });
