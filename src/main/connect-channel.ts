/** The one IPC channel. Its message carries a port, over which the whole API runs. */
export const CONNECT_CHANNEL = 'riff:connect';
