import type { ClientContext, ClientLink } from '@orpc/client';
import { create } from 'zustand';

export type ConnectionStatus = 'connecting' | 'open' | 'lost' | 'unauthorized';

/** One unbroken connection to the core. */
export interface Channel {
  link: ClientLink<ClientContext>;
  /** Aborted when it breaks, with an error fit to show as the reason. */
  closed: AbortSignal;
}

/** `channel` is there exactly while the status is `open`. */
export const useConnection = create<{ status: ConnectionStatus; channel?: Channel }>(() => ({
  status: 'connecting',
}));
