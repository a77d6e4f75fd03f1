// The board's SQLite file, which any number of processes share.
import { EventEmitter } from 'node:events';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { messageOf, RiffError } from '../contract/errors.ts';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../system/files.ts';
import { migrations } from './migrations.ts';

export type SqlValue = string | number | null;

/** SQLite's own wait stops the whole process, so it is kept short and tried again. */
const BLOCKING_WAIT_MS = 100;
const PATIENCE_MS = 60_000;

const isBusy = (error: unknown) => /database is locked/.test(messageOf(error));

async function patiently<T>(attempt: () => T): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error)) throw error;
      if (Date.now() > deadline)
        throw new RiffError('CONFLICT', 'Another program has kept the board locked for a minute.');
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 5));
    }
  }
}

interface Write {
  change(): unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** On demand, and required: an import would start Node's module loader, which slows `riff list`. */
const loadSqlite = (): typeof import('@photostructure/sqlite') =>
  createRequire(import.meta.url)('@photostructure/sqlite');

export const boardFile = (home: string) => join(home, 'board.db');

export class BoardStore extends EventEmitter<{ commit: []; close: [] }> {
  private readonly statements = new Map<string, StatementSyncInstance>();
  private waiting: Write[] = [];
  private flushed: Promise<void> = Promise.resolve();

  private constructor(
    readonly home: string,
    private readonly db: DatabaseSyncInstance,
    readonly now: () => Date,
  ) {
    super();
    this.setMaxListeners(0);
  }

  static async open(home: string, now = () => new Date()): Promise<BoardStore> {
    const { DatabaseSync } = loadSqlite();
    const path = boardFile(home);
    mkdirSync(home, { recursive: true, mode: PRIVATE_FOLDER });
    try {
      // SQLite would make it readable by all. Never opened if it exists: closing it would drop this process's locks.
      closeSync(openSync(path, 'wx', PRIVATE_FILE));
    } catch {}
    let db: DatabaseSyncInstance | undefined;
    try {
      db = new DatabaseSync(path, { timeout: BLOCKING_WAIT_MS });
      const store = new BoardStore(home, db, now);
      await store.prepareFile();
      return store;
    } catch (error) {
      db?.close();
      throw new RiffError('UNREADABLE', `Cannot open ${path}: ${messageOf(error)}.`);
    }
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  /** Rows one at a time, for a reader that may stop early. */
  each<Row>(sql: string, ...values: SqlValue[]): Iterable<Row> {
    return this.statement(sql).iterate(...values) as Iterable<Row>;
  }

  /** Only inside `write`. */
  run(sql: string, ...values: SqlValue[]): { changes: number; lastInsertRowid: number } {
    return this.statement(sql).run(...values) as { changes: number; lastInsertRowid: number };
  }

  /** Several reads that see one moment. */
  read<T>(look: () => T): T {
    this.run('SAVEPOINT look');
    try {
      return look();
    } finally {
      this.run('RELEASE look');
    }
  }

  /**
   * Makes a change whole or not at all, and resolves once it is on disk. `change` must not await.
   * Changes that arrive together share one sync, which is most of what each costs.
   */
  write<T>(change: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) throw new RiffError('CONFLICT', 'The board has been closed.');
      if (this.waiting.push({ change, resolve, reject }) === 1)
        this.flushed = new Promise(setImmediate).then(() => this.flush());
    });
  }

  timestamp(laterMs = 0): string {
    return new Date(this.now().getTime() + laterMs).toISOString();
  }

  fact(name: string): string | undefined {
    return this.get<{ value: string }>('SELECT value FROM facts WHERE name = ?', name)?.value;
  }

  setFact(name: string, value: string): void {
    this.run('REPLACE INTO facts VALUES (?, ?)', name, value);
  }

  get isOpen(): boolean {
    return this.db.isOpen;
  }

  async close(): Promise<void> {
    while (this.waiting.length > 0) await this.flushed;
    if (!this.isOpen) return;
    this.db.close();
    this.emit('close');
  }

  private statement(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private async prepareFile(): Promise<void> {
    const version = () => {
      const found = this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
      if (found > migrations.length) throw new Error('it is from a newer Riff');
      return found;
    };
    const found = await patiently(version);
    await patiently(() =>
      this.db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY'),
    );
    if (found === migrations.length) return;
    await this.write(() => {
      for (const migration of migrations.slice(version())) this.db.exec(migration);
      this.db.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  private async flush(): Promise<void> {
    let batch: Write[] | undefined;
    try {
      // One synchronous stretch from BEGIN to COMMIT, so no read of this process sees what may yet be undone.
      const answers = await patiently(() => {
        this.run('BEGIN IMMEDIATE');
        batch ??= this.waiting.splice(0);
        try {
          const answers = batch.map((write) => this.attempt(write));
          this.run('COMMIT');
          return answers;
        } finally {
          if (this.db.isTransaction) this.run('ROLLBACK');
        }
      });
      for (const answer of answers) answer();
      this.emit('commit');
    } catch (error) {
      for (const { reject } of batch ?? this.waiting.splice(0)) reject(error);
    }
  }

  private attempt({ change, resolve, reject }: Write): () => void {
    this.run('SAVEPOINT change');
    try {
      const value = change();
      this.run('RELEASE change');
      return () => resolve(value);
    } catch (error) {
      // A full disk ends the whole transaction.
      if (!this.db.isTransaction) throw error;
      this.db.exec('ROLLBACK TO change; RELEASE change');
      return () => reject(error);
    }
  }
}
