// New builds, checked before anything is written.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { RiffError } from '../contract/errors.ts';
import { deriveTitle } from '../contract/format.ts';
import { limits } from '../contract/limits.ts';
import { listPlans, newPlanID } from './plan-files.ts';
import { type BuildRecord, newRecord } from './record.ts';
import { makeBuildFolder, slugOf } from './repo-files.ts';
import { createSession } from './session-files.ts';

function requireText(text: string, what: string, field: string): void {
  const fault = !text.trim() ? 'is empty' : text.length > limits.promptChars && 'is too long';
  if (fault) throw new RiffError('INVALID', `The ${what} ${fault}.`, { [field]: `The ${what} ${fault}.` });
}

export async function newRun(repo: string, task: string, links?: BuildRecord['links']): Promise<BuildRecord> {
  const named = links?.issue ? `Issue ${links.issue}` : links?.pr ? `Pull request ${links.pr}` : '';
  requireText(task + named, 'task', 'task');
  const title = named || deriveTitle(task);
  const folder = await createSession(repo, task, title);
  return {
    ...newRecord({ kind: 'run', name: slugOf(title) || basename(folder), title, repo, folder }),
    status: 'stopped',
    links,
    startsFromPull: links?.pr !== undefined,
  };
}

export async function newPlan(
  repo: string,
  title: string,
  source: NonNullable<BuildRecord['source']>,
): Promise<BuildRecord> {
  requireText(source.text, 'design', 'repo');
  const taken = new Set((await listPlans(repo)).map(({ name }) => name));
  const stem = slugOf(title) || 'plan';
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  const folder = await makeBuildFolder(repo, 'plans', `${newPlanID()}-${name}`);
  return { ...newRecord({ kind: 'plan', name, title, repo, folder }), status: 'stopped', source };
}

/** The record for a session or plan that another tool made, or that was copied here. */
export function adoptedRecord(
  kind: BuildRecord['kind'],
  repo: string,
  folder: string,
  title: string,
): BuildRecord {
  if (!existsSync(folder)) throw new RiffError('NOT_FOUND', `${folder} is gone.`);
  return newRecord({ kind, name: slugOf(title) || kind, title, repo, folder });
}
