import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { RiffError } from '../core/contract/errors.ts';

export const LOOPBACK = '127.0.0.1';

const portFaults: Record<string, string> = {
  EADDRINUSE: 'is already in use',
  EACCES: 'is not open to this user',
};

interface PortChoice {
  wanted?: number;
  usual?: number;
  /** What to do if the wanted port cannot be had. */
  hint?: string;
}

/** Listens on loopback and resolves to the port. Without a `wanted` port it takes the `usual` one, or else any. */
export async function listen(
  server: Server,
  { wanted, usual = 0, hint = 'Choose another with --port, or leave it out.' }: PortChoice,
): Promise<number> {
  const port = wanted ?? usual;
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new RiffError('INVALID', 'The port must be a whole number from 0 to 65535.');
  }
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const fault = portFaults[(error as NodeJS.ErrnoException).code ?? ''];
    if (!fault) throw error;
    if (wanted === undefined) return listen(server, { wanted: 0 });
    throw new RiffError('CONFLICT', `Port ${port} ${fault}. ${hint}`);
  }
}
