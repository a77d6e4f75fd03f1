const MB = 1024 * 1024;

/** Each is far above real use. docs/safety.md states them. */
export const limits = {
  promptChars: 8 * MB,
  titleChars: 200,
  nameChars: 80,
  roles: 32,
  rounds: 10_000,
  supportFolders: 64,
  /** One line of a CLI's output. */
  lineBytes: 64 * MB,
  /** One reply, however it is split into lines. */
  replyChars: 16 * MB,
  artifactBytes: 32 * MB,
  /** How long a CLI may print nothing during a turn. */
  silenceMs: 5 * 60_000,
} as const;
