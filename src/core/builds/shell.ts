// Runs the commands of a build: the user's set-up as the user, and all others in the sandbox or by the user's leave.
import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { formatDuration } from '../contract/format.ts';
import { limits } from '../contract/limits.ts';
import { type Command, startChild } from '../system/child.ts';
import { PRIVATE_FOLDER } from '../system/files.ts';
import { serial } from '../system/serial.ts';
import { Halt, shortHash, type WorkspaceRecord } from './record.ts';
import { type Bounds, sandboxed, sandboxFault, withoutSecrets } from './sandbox.ts';
import type { Timeline } from './timeline.ts';

/** The end of a command's output is what says how it went. */
const KEPT_CHARS = 24_000;

export interface Ran {
  ok: boolean;
  output: string;
}

interface RunOptions {
  signal: AbortSignal;
  onOutput?(text: string): void;
  variables?: NodeJS.ProcessEnv;
  alsoWritable?: string[];
}

const inShell = (line: string, env: NodeJS.ProcessEnv): Command =>
  process.platform === 'win32'
    ? { file: env.ComSpec ?? 'cmd.exe', args: ['/d', '/c', `${line} 2>&1`], env }
    : { file: '/bin/sh', args: ['-c', `exec 2>&1\n${line}`], env };

async function execute(command: Command, cwd: string, { signal, onOutput }: RunOptions): Promise<Ran> {
  if (signal.aborted) throw new Halt('stopped');
  const child = startChild(command, cwd);
  const stop = () => void child.stop();
  const timer = setTimeout(stop, limits.commandMs);
  let output = '';
  child.stdin.end();
  child.stdout.setEncoding('utf8').on('data', (raw: string) => {
    const text = stripVTControlCharacters(raw);
    output = (output + text).slice(-KEPT_CHARS);
    onOutput?.(text);
  });
  signal.addEventListener('abort', stop);
  const started = Date.now();
  const { code, stderr, error } = await child.exited;
  clearTimeout(timer);
  signal.removeEventListener('abort', stop);
  if (signal.aborted) throw new Halt('stopped');
  const ending = code === null ? `Ended after ${formatDuration(Date.now() - started)}` : `Exit code ${code}`;
  return {
    ok: code === 0,
    output: `${output}${stderr}${error?.message ?? ''}`.trimEnd().concat(code === 0 ? '' : `\n[${ending}]`),
  };
}

export interface ShellNeeds {
  env: NodeJS.ProcessEnv;
  home: string;
  repo: string;
  timeline: Timeline;
  skipPermissions: boolean;
}

export class Shell {
  private fault?: Promise<string | undefined>;
  private readonly oneQuestion = serial();

  constructor(private readonly needs: ShellNeeds) {}

  /** Stops a run that could run no command, before anything is spent. */
  async requireUsable(): Promise<void> {
    const fault = await this.whyNoSandbox();
    if (!fault || this.needs.timeline.isAttended) return;
    const ways =
      'or run in a terminal to approve each command. Inside a container, use `--dangerously-skip-permissions`';
    throw new Halt('paused', `${fault}, ${ways}.`);
  }

  asUser(line: string, { path }: WorkspaceRecord, options: RunOptions): Promise<Ran> {
    return execute(inShell(line, { ...this.needs.env, ...options.variables }), path, options);
  }

  /** `outsideBecause` asks the user to let it out. */
  async confined(
    line: string,
    workspace: WorkspaceRecord,
    options: RunOptions,
    outsideBecause?: string,
  ): Promise<Ran> {
    const { env, timeline, skipPermissions } = this.needs;
    if (skipPermissions) return this.asUser(line, workspace, options);
    const fault = await this.whyNoSandbox();
    if (fault || outsideBecause) {
      const text = `Run this outside the sandbox, as you and with the network? ${fault ? `${fault}.` : `The worker's reason: ${outsideBecause}`}`;
      const answer = await this.oneQuestion(() =>
        timeline.ask({ kind: 'approval', text, commands: [line] }, options.signal),
      );
      return answer === 'yes'
        ? this.asUser(line, workspace, options)
        : { ok: false, output: 'The user did not allow this command.' };
    }
    // Not the user's own caches, which later commands outside the sandbox would trust.
    const cache = await this.cacheFolder();
    const temp = await realpath(await mkdtemp(join(tmpdir(), 'riff-')));
    const variables = {
      TMPDIR: temp,
      XDG_CACHE_HOME: cache,
      npm_config_cache: join(cache, 'npm'),
      GOCACHE: join(cache, 'go'),
      CI: '1',
    };
    const { path, gitDir } = workspace;
    const records = ['.git', '.riff', '.rafa'].map((name) => join(path, name));
    const bounds: Bounds = {
      writable: [path, temp, cache, ...(options.alsoWritable ?? [])],
      readOnly: [
        ...(workspace.inPlace ? [] : [this.needs.repo]),
        gitDir.replace(/[\\/]worktrees[\\/][^\\/]+$/, ''),
        ...records,
      ],
      home: this.needs.home,
    };
    const command = inShell(line, { ...withoutSecrets(env), ...variables, ...options.variables });
    return execute(sandboxed(command, bounds), path, options).finally(() =>
      rm(temp, { recursive: true, force: true }).catch(() => {}),
    );
  }

  private async cacheFolder(): Promise<string> {
    const folder = join(this.needs.home, 'caches', shortHash(this.needs.repo));
    await mkdir(folder, { recursive: true, mode: PRIVATE_FOLDER });
    return realpath(folder);
  }

  private async whyNoSandbox(): Promise<string | undefined> {
    const { env, home, repo, skipPermissions } = this.needs;
    if (skipPermissions) return undefined;
    this.fault ??= this.cacheFolder().then((cache) =>
      sandboxFault(env, { writable: [cache], readOnly: [repo], home }),
    );
    return this.fault;
  }
}
