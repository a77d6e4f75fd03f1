/** The board's format. A file's `user_version` says how many of these it has had, so never change a released one. */
export const migrations = [
  `
  CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    description TEXT,
    status TEXT NOT NULL,
    created_at TEXT NOT NULL
  );
  CREATE TABLE initiatives (
    project_id TEXT NOT NULL REFERENCES projects,
    name TEXT NOT NULL,
    PRIMARY KEY (project_id, name)
  ) WITHOUT ROWID;

  CREATE TABLE tasks (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    project_id TEXT NOT NULL REFERENCES projects,
    status TEXT NOT NULL,
    -- How many of its dependencies are not done.
    blockers INTEGER NOT NULL DEFAULT 0,
    lane TEXT GENERATED ALWAYS AS (iif(status = 'available' AND blockers > 0, 'blocked', status)) STORED,
    priority INTEGER NOT NULL,
    scope TEXT,
    initiative TEXT,
    held INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 1,
    claimed_by TEXT,
    -- 'person', 'key:' and a key's id, or a connection's id.
    owner TEXT,
    lease_until TEXT,
    -- The events that hold its result and its unanswered feedback.
    result_event INTEGER,
    feedback_event INTEGER,
    build_id TEXT,
    -- Which entry of a manifest or a plan it is, and a digest of what that entry last said.
    entry_key TEXT,
    entry_digest TEXT,
    created_at TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    title TEXT NOT NULL,
    source TEXT,
    source_session_id TEXT,
    description TEXT,
    context TEXT
  );
  CREATE INDEX tasks_in_order ON tasks (project_id, lane, priority);
  CREATE INDEX tasks_by_scope ON tasks (scope, project_id, lane, priority) WHERE scope IS NOT NULL;
  CREATE INDEX tasks_by_initiative ON tasks (initiative, project_id, lane, priority) WHERE initiative IS NOT NULL;
  CREATE INDEX tasks_done ON tasks (project_id, updated_at) WHERE status = 'done';
  CREATE INDEX tasks_in_hand ON tasks (claimed_by) WHERE status IN ('claimed', 'working');
  CREATE INDEX tasks_by_lease ON tasks (lease_until) WHERE lease_until IS NOT NULL;
  CREATE UNIQUE INDEX tasks_by_entry ON tasks (project_id, entry_key) WHERE entry_key IS NOT NULL;

  CREATE TABLE dependencies (
    task_id TEXT NOT NULL,
    depends_on TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (task_id, depends_on)
  ) WITHOUT ROWID;
  CREATE INDEX dependants ON dependencies (depends_on);

  -- Kept by triggers, so that a column's total costs the same on any board. No initiative is ''.
  CREATE TABLE task_counts (
    project_id TEXT NOT NULL,
    initiative TEXT NOT NULL,
    lane TEXT NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (project_id, initiative, lane)
  ) WITHOUT ROWID;
  CREATE TRIGGER count_added AFTER INSERT ON tasks BEGIN
    INSERT INTO task_counts VALUES (new.project_id, ifnull(new.initiative, ''), new.lane, 1)
      ON CONFLICT DO UPDATE SET total = total + 1;
  END;
  CREATE TRIGGER count_removed AFTER DELETE ON tasks BEGIN
    UPDATE task_counts SET total = total - 1
      WHERE (project_id, initiative, lane) = (old.project_id, ifnull(old.initiative, ''), old.lane);
  END;
  CREATE TRIGGER count_moved AFTER UPDATE OF status, blockers, initiative ON tasks BEGIN
    UPDATE task_counts SET total = total - 1
      WHERE (project_id, initiative, lane) = (old.project_id, ifnull(old.initiative, ''), old.lane);
    INSERT INTO task_counts VALUES (new.project_id, ifnull(new.initiative, ''), new.lane, 1)
      ON CONFLICT DO UPDATE SET total = total + 1;
  END;

  -- The stream, and each task's history. A result is kept here but not streamed.
  CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    timestamp TEXT NOT NULL,
    project_id TEXT,
    task_id TEXT,
    actor TEXT,
    data TEXT NOT NULL,
    result TEXT
  );
  CREATE INDEX history ON events (task_id) WHERE task_id IS NOT NULL;

  -- Processes that own claims: MCP servers and \`riff work\`.
  CREATE TABLE connections (id TEXT PRIMARY KEY, pid INTEGER NOT NULL, started TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE agents (
    agent_id TEXT NOT NULL,
    -- '' for one that came by REST.
    connection TEXT NOT NULL,
    runtime TEXT,
    capabilities TEXT NOT NULL DEFAULT '[]',
    scope TEXT,
    connected_at TEXT NOT NULL,
    seen_at TEXT NOT NULL,
    PRIMARY KEY (agent_id, connection)
  ) WITHOUT ROWID;

  CREATE TABLE deliveries (id TEXT PRIMARY KEY, task_ids TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE api_keys (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    key_hash TEXT NOT NULL UNIQUE,
    key_prefix TEXT NOT NULL,
    scopes TEXT NOT NULL,
    expires_at TEXT,
    last_used TEXT,
    created_at TEXT NOT NULL,
    revoked_at TEXT
  );
  CREATE TABLE bridge_log (
    id INTEGER PRIMARY KEY,
    key_name TEXT,
    method TEXT NOT NULL,
    path TEXT NOT NULL,
    ip TEXT,
    status_code INTEGER NOT NULL,
    created_at TEXT NOT NULL
  );
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  `,
];
