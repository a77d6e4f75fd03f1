import type { BuildRecord, Progress } from './record.ts';

/** One piece of work, and what its owner does as it goes. A call that was cut short is made again on a resume. */
export interface Job {
  /** Absent for a run, which is its own only task. */
  taskID?: string;
  title: string;
  brief: string;
  maxAttempts: number;
  progress: Progress;
  began(attempt: number): Promise<void>;
  /** `commit` commits the work so far, for an owner that shares each attempt. */
  worked?(
    attempt: number,
    report: string,
    sessionID: string | undefined,
    commit: () => Promise<string>,
  ): Promise<void>;
  reviewed?(attempt: number, markdown: string, sessionID?: string): Promise<void>;
  rejected?(attempt: number): Promise<void>;
}

export function progressOf({ record }: { record: BuildRecord }, key: string): Progress {
  record.progress[key] ??= { attempts: 0, findings: [], touched: [], guidance: [] };
  return record.progress[key];
}
