// What every part of a running build needs: its record, its account, its agents and its commands.
import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ask } from '../agents/ask.ts';
import type { Clock } from '../agents/retry.ts';
import type { Access, OpenSession } from '../agents/session.ts';
import { type StepEnd, stepLabels } from '../contract/build.ts';
import { adviceFor } from '../contract/failure.ts';
import { failureLabels } from '../contract/failure-kinds.ts';
import { formatClock } from '../contract/format.ts';
import { type CliRuntime, runtimeLabels } from '../contract/runtime.ts';
import { writePrivate } from '../system/files.ts';
import { serial } from '../system/serial.ts';
import type { GitPlace } from './git.ts';
import { currentBranch } from './git.ts';
import { contextDirOf, type Role, readProject, readRole } from './project.ts';
import { systemPrompts } from './prompts.ts';
import { type BuildRecord, Halt, recordPaths, saveRecord, shortHash } from './record.ts';
import type { Seats } from './seats.ts';
import { type Ran, Shell } from './shell.ts';
import type { OpenStep, StepFacts, Timeline } from './timeline.ts';
import { addWorktree, checkoutAsWorkspace, Workspace } from './workspace.ts';

export interface RunNeeds {
  home: string;
  env: NodeJS.ProcessEnv;
  open: OpenSession;
  clock: Clock;
  seats: Seats;
  timeline: Timeline;
  signal: AbortSignal;
  /** Take the repository's commands as confirmed. */
  yes: boolean;
  skipPermissions: boolean;
  skipHooks: boolean;
}

type Place = Pick<StepFacts, 'taskID' | 'attempt'>;

interface AgentCall<T> extends Place {
  role: Role;
  prompt: string;
  /** A worker's. Any other role gets an empty folder to write in, and reads `reads`. */
  access?: Access;
  reads?: string;
  resumeID?: string;
  read(reply: string): T;
  outcome(answer: T): Pick<StepEnd, 'result' | 'summary' | 'findings'>;
  onTool?(path: string): void;
}

const resumeCommands: Partial<Record<CliRuntime, string>> = {
  claude: 'claude --resume',
  codex: 'codex resume',
};

export class BuildRun {
  readonly repo: GitPlace;
  readonly shell: Shell;
  readonly timeline: Timeline;
  readonly signal: AbortSignal;
  commands: { setup?: string; checks: string[] } = { checks: [] };
  private readonly inTurn = serial();

  constructor(
    readonly record: BuildRecord,
    readonly needs: RunNeeds,
  ) {
    this.repo = { cwd: record.repo, env: needs.env };
    this.shell = new Shell({ ...needs, repo: record.repo });
    this.timeline = needs.timeline;
    this.signal = needs.signal;
  }

  save(): Promise<void> {
    return this.inTurn(() => saveRecord(this.needs.home, this.record));
  }

  /** The repository's own commands run only once the user has seen them, and again whenever they change. */
  async settleCommands(): Promise<void> {
    const { repo } = this.record;
    // An emptied list goes back to the repository's checks, and never turns them off.
    const { setup, checks } = this.record.options;
    const options = { setup, checks: checks?.length ? checks : undefined };
    const project = await readProject(repo);
    this.commands = { setup: options.setup ?? project.setup, checks: options.checks ?? project.checks ?? [] };
    const theirs = {
      setup: options.setup === undefined ? project.setup : undefined,
      checks: options.checks ? [] : (project.checks ?? []),
    };
    const commands = [theirs.setup ?? [], theirs.checks].flat();
    const receipt = join(this.needs.home, 'config', 'confirmed', shortHash(JSON.stringify([repo, theirs])));
    if (commands.length > 0 && !this.needs.yes && !existsSync(receipt)) {
      const how = theirs.setup
        ? 'The first runs as you, with the network; any others in the sandbox.'
        : 'They run in the sandbox.';
      const question = {
        kind: 'approval',
        text: `Run these commands from this repository's riff.yaml? ${how}`,
        commands,
      } as const;
      if ((await this.timeline.ask(question, this.signal)) !== 'yes') {
        throw new Halt(
          'paused',
          'The commands in riff.yaml were not confirmed. Confirm them, pass `--yes`, or give your own.',
        );
      }
      await writePrivate(receipt, JSON.stringify({ repo, ...theirs }));
    }
    await this.shell.requireUsable();
  }

  async mainWorkspace(start: () => Promise<string | undefined> = async () => undefined): Promise<Workspace> {
    const { record, needs, repo } = this;
    if (!record.workspace) {
      record.baseBranch = await currentBranch(repo);
      record.workspace = record.options.inPlace
        ? await checkoutAsWorkspace(repo)
        : await addWorktree(repo, needs.home, record.name, (await start()) ?? record.startCommit ?? 'HEAD');
      await this.save();
      if (!record.workspace.inPlace)
        this.timeline.tell(`Working on ${record.workspace.branch}, in ${record.workspace.path}`);
    }
    return new Workspace(record.workspace, needs.env);
  }

  async command(
    kind: 'setup' | 'check',
    title: string,
    place: Place,
    run: (onOutput: (text: string) => void) => Promise<Ran>,
  ): Promise<Ran> {
    return this.inStep({ kind, title, ...place }, async (step) => {
      const ran = await run((text) => step.emit({ type: 'text', text }));
      step.end({
        result: ran.ok ? 'ok' : 'failed',
        summary: ran.ok ? undefined : ran.output.split('\n').at(-1),
      });
      return ran;
    });
  }

  instructions(role: Role): Promise<string> {
    return contextDirOf(this.needs.env, this.record.options.contextDir).then((folder) =>
      readRole(folder, role),
    );
  }

  /** A fresh session, unless `resumeID` is given. One that fails pauses the build, and spends no attempt. */
  async agent<T>(call: AgentCall<T>): Promise<{ answer: T; sessionID?: string }> {
    const { role, taskID, attempt, resumeID } = call;
    const { runtime, model } = this.needs.seats[role];
    const scratch = await realpath(
      await mkdtemp(join(recordPaths(this.needs.home, this.record.id).run, 'agent-')),
    );
    const access = call.access ?? {
      writeFolder: scratch,
      readFolders: [call.reads ?? this.record.repo],
      webSearch: false,
    };
    const spec = { runtime, model, access, resumeID, systemPrompt: systemPrompts[role] };
    const step = this.timeline.begin({
      kind: role,
      title: [runtimeLabels[runtime], model].filter(Boolean).join(' · '),
      taskID,
      attempt,
    });
    const emit: OpenStep['emit'] = (event) => {
      if (event.type === 'tool' && event.tool.kind === 'write') call.onTool?.(event.tool.target);
      if (role === 'worker' || event.type === 'tool' || event.type === 'wait') step.emit(event);
    };
    const { answer, failure, sessionID, usage } = await ask({ ...this.needs, ...call, spec, emit });
    await rm(scratch, { recursive: true, force: true });
    const resume = sessionID && resumeCommands[runtime] && `${resumeCommands[runtime]} ${sessionID}`;
    step.end({
      usage,
      resume,
      ...(answer === undefined ? { result: 'stopped', summary: failure?.message } : call.outcome(answer)),
    });
    if (answer !== undefined) return { answer, sessionID };
    if (!failure) throw new Halt('stopped');
    const resets = failure.resetsAt ? `, until ${formatClock(failure.resetsAt)}` : '';
    const advice = adviceFor(failure.kind, runtime).replace('this role', `the ${role}`);
    throw new Halt(
      'paused',
      `${stepLabels[role]}: ${failureLabels[failure.kind]}${resets}. ${failure.message}\n${advice} No attempt was spent.`,
    );
  }

  private async inStep<T>(facts: StepFacts, task: (step: OpenStep) => Promise<T>): Promise<T> {
    const step = this.timeline.begin(facts);
    return task(step).catch((error) => {
      step.end({ result: 'stopped' });
      throw error;
    });
  }
}
