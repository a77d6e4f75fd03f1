const MB = 1024 * 1024;

/** Each is far above real use. docs/safety.md states them. */
export const limits = {
  promptChars: 8 * MB,
  titleChars: 200,
  nameChars: 80,
  roles: 32,
  rounds: 10_000,
  supportFolders: 64,
  planTasks: 1000,
  /** A set-up command, a check, or one of a worker's commands. */
  commandMs: 30 * 60_000,
  /** One line of a CLI's output. */
  lineBytes: 64 * MB,
  /** One reply, however it is split into lines. */
  replyChars: 16 * MB,
  artifactBytes: 32 * MB,
  /** How long a CLI may print nothing during a turn. */
  silenceMs: 5 * 60_000,
  /** Past these the window shows Markdown as plain text. All but `chars` apply to one paragraph, list or table. */
  markdown: {
    chars: 500_000,
    blockChars: 32_000,
    wordChars: 2000,
    nesting: 20,
    marks: 1500,
    tableCells: 3000,
  },
  /** One file of a draft or a template. */
  yaml: { bytes: MB, aliases: 100, nesting: 20 },
  /** A wider CSV file is shown as plain text. */
  csvColumns: 200,
  board: {
    titleChars: 1000,
    /** A project's, an agent's or a key's name, or a tag. */
    nameChars: 200,
    /** A description, a context, a message or feedback. */
    textChars: MB,
    resultChars: 16 * MB,
    contextNesting: 20,
    dependencies: 1000,
    capabilities: 100,
    /** Tasks in one batch or manifest. */
    batch: 10_000,
    manifestBytes: 32 * MB,
    pageSize: 10_000,
    /** A page of tasks ends once it is this long. */
    pageChars: 32 * MB,
    /** How long a REST claim outlasts its owner's last call. */
    leaseMs: 2 * 60 * 60_000,
    /** One REST request. The bridge has a lower limit of its own. */
    bodyBytes: 64 * MB,
    streamsPerKey: 32,
    /** A minute's requests to the bridge without a valid key, from everyone together. */
    strangersPerMinute: 30,
    bridgeLog: { days: 30, rows: 100_000, rowsWithoutKey: 10_000, refusalsPerMinute: 60, pathChars: 300 },
  },
} as const;
