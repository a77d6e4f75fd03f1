// A repository in a scratch world, and a script that plays planner, worker and reviewer on the real CLIs.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createWorld, type WorldOptions } from './cli-world.ts';
import { type ModelRequest, type Step, servedToolStep, writeFileStep } from './model-server.ts';

export async function createBuildWorld(options: WorldOptions = {}) {
  const world = await createWorld(options);
  const repo = join(world.home, 'my repo');
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: repo, env: world.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  const write = (path: string, text: string, mode = 0o644) => {
    mkdirSync(dirname(join(repo, path)), { recursive: true });
    writeFileSync(join(repo, path), text, { mode });
  };
  writeFileSync(join(world.home, '.gitconfig'), '[user]\nname = Tester\nemail = tester@example.com\n');
  write('README.md', 'A ledger.\n');
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '-m', 'Start');
  /** `runRiff` starts in `cwd`. */
  return { ...world, repo, cwd: repo, git, write };
}

export function roleOf({ prompt }: ModelRequest): 'issue' | 'plan' | 'worker' | 'reviewer' | undefined {
  const last =
    [...prompt.matchAll(/^# (Write the issue|Write the plan|Your report|Your review)$/gm)].at(-1)?.[1] ?? '';
  return {
    'Write the issue': 'issue',
    'Write the plan': 'plan',
    'Your report': 'worker',
    'Your review': 'reviewer',
  }[last];
}

export const taskOf = ({ prompt }: ModelRequest) => /^# (t\d+):/m.exec(prompt)?.[1];

export const json = (value: object): Step => ({ text: JSON.stringify(value) });

export const commandStep = (request: ModelRequest, command: string, more = {}): Step =>
  request.api === 'anthropic'
    ? { tools: [{ name: 'mcp__riff__run_command', input: { command, ...more } }] }
    : servedToolStep(request, 'run_command', { command, ...more });

export const report: Step = { text: '## Summary\n\nAdds the greeting.\n\n## Changes Made\n\nOne file.' };

/** A worker that writes these files with its own tool, then reports. */
export function writes(request: ModelRequest, files: Record<string, string>): Step {
  const [path, content] = Object.entries(files)[request.toolResults.length] ?? [];
  return path ? writeFileStep(request, path, content) : report;
}

/** A worker that runs one command, then reports. */
export const runs = (request: ModelRequest, command: string, more = {}) =>
  request.toolResults.length ? report : commandStep(request, command, more);

/** Approves, and marks earlier findings fixed, unless it is given something that is wrong. */
export function review({ history }: ModelRequest, wrong?: string): Step {
  const prompt = history.join('\n');
  const open = [...(prompt.split('# Open findings')[1] ?? '').matchAll(/^- (F\d+).*?: (.*)/gm)];
  const findings = open.map(([, id, text]) => ({
    id,
    text,
    blocking: true,
    status: text === wrong ? 'open' : 'fixed',
  }));
  if (wrong && !findings.some(({ text }) => text === wrong))
    findings.push({ id: null, where: 'hello.txt:1', text: wrong, blocking: true, status: 'open' });
  return json({
    tree: /"tree": "(\w+)"/.exec(prompt)?.[1],
    approved: !wrong,
    summary: wrong ? 'Not yet.' : 'Meets the criteria.',
    findings,
  });
}

export const issue = {
  title: 'Add a greeting',
  problem: 'There is none.',
  acceptanceCriteria: ['hello.txt says Hello'],
  plan: 'Write it.',
  edgeCases: 'None.',
};

/** By default the worker first writes a typo, which the reviewer rejects, and then mends it. */
export function buildScript(parts = {}) {
  const players = {
    issue: () => json(issue),
    plan: ({ prompt }) => {
      const turns = prompt.includes('"turns"') ? [1] : undefined;
      return json({
        description: 'Greet.',
        tasks: [
          {
            title: issue.title,
            description: 'Write hello.txt.',
            acceptanceCriteria: issue.acceptanceCriteria,
            turns,
          },
        ],
      });
    },
    worker: (request) =>
      request.prompt.includes('F1')
        ? runs(request, 'echo Hello > hello.txt')
        : writes(request, { 'hello.txt': 'Helo\n' }),
    reviewer: (request) =>
      review(request, request.prompt.includes('+Helo') ? 'Hello is misspelt' : undefined),
    ...parts,
  };
  return (request: ModelRequest) =>
    (players[roleOf(request) ?? 'other'] ?? (() => ({ text: 'A scripted reply.' })))(request);
}
