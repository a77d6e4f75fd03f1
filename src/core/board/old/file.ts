// Reading the old daemon's riff.db. SQLite only ever sees a copy, since even a reader makes files beside a database.
import { chmod, copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { fileStamp, PRIVATE_FILE, unlessMissing } from '../../system/files.ts';

/** Every value as text, since the old daemon stored whatever it was sent. */
export type OldRow = Record<string, string | undefined>;

const TABLES = ['projects', 'tasks', 'agents', 'api_keys', 'bridge_request_log', 'bridge_state'] as const;
export type OldBoard = Record<(typeof TABLES)[number], OldRow[]>;

const PARTS = ['', '-wal', '-journal'];
const COPY_ATTEMPTS = 10;

/** Changes whenever the database does. */
export const oldStamp = async (path: string) =>
  (await Promise.all(PARTS.map((part) => fileStamp(path + part)))).join();

async function copySteadily(path: string, copy: string): Promise<void> {
  for (let attempt = 0; attempt < COPY_ATTEMPTS; attempt++) {
    const before = await oldStamp(path);
    for (const part of PARTS) {
      await rm(copy + part, { force: true });
      await copyFile(path + part, copy + part)
        .then(() => chmod(copy + part, PRIVATE_FILE))
        .catch(unlessMissing);
    }
    if (before === (await oldStamp(path))) return;
  }
  throw new Error('it keeps changing, so stop the old daemon first');
}

function readTables(path: string): OldBoard {
  const db = new DatabaseSync(path);
  try {
    const names = (sql: string) =>
      db
        .prepare(sql)
        .all()
        .map(({ name }) => String(name));
    const tables = names(`SELECT name FROM sqlite_schema WHERE type = 'table'`);
    if (tables.length > 0 && (!tables.includes('tasks') || tables.includes('task_counts')))
      throw new Error('it is not a database of the old daemon');
    const rowsOf = (table: string): OldRow[] => {
      const columns = names(`PRAGMA table_info(${table})`).filter((name) => /^\w+$/.test(name));
      if (columns.length === 0) return [];
      // As bytes, because text would end at a NUL and a huge number would throw.
      const selected = columns.map((name) => `CAST("${name}" AS BLOB) AS "${name}"`);
      const rows = db.prepare(`SELECT ${selected.join()} FROM ${table} ORDER BY rowid`).all();
      for (const row of rows)
        for (const name of columns)
          row[name] = row[name] ? Buffer.from(row[name]).toString().replaceAll('\0', '␀') : undefined;
      return rows;
    };
    return Object.fromEntries(TABLES.map((table) => [table, rowsOf(table)])) as OldBoard;
  } finally {
    db.close();
  }
}

export async function readOldBoard(path: string): Promise<OldBoard> {
  const folder = await mkdtemp(join(tmpdir(), 'riff-import-'));
  try {
    await copySteadily(path, join(folder, 'riff.db'));
    return readTables(join(folder, 'riff.db'));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
