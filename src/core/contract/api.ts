import { type ContractRouterClient, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { boardContract } from './board-api.ts';
import { type BuildMessage, type BuildSummary, buildOptionsSchema } from './build.ts';
import type { Excerpt } from './citation.ts';
import type { DebateListMessage } from './debate-list.ts';
import type { ArtifactContent, DebateMessage } from './debate-view.ts';
import {
  type ExportedFile,
  exportFormatSchema,
  type SearchResult,
  type Template,
  type TemplateList,
} from './library.ts';
import { limits } from './limits.ts';
import type { NewDebate, RoleEdit, SetupEdit } from './new-debate.ts';
import type { Task } from './plan.ts';
import { cliRuntimes, type ModelChoice, type RuntimeStatus } from './runtime.ts';
import { type PromptFile, promptNameSchema, type SettingsView, settingsSchema } from './settings.ts';

export interface HostInfo {
  version: string;
  platform: string;
  /** For showing paths from `~`. */
  userHome: string;
  /** Without a picker, folders are typed. */
  hasFolderPicker: boolean;
}

const debate = z.object({ id: z.string() });
const build = z.object({ id: z.string() });
const runtime = z.object({ runtime: z.enum(cliRuntimes) });

/**
 * A refusal arrives as an ORPCError whose code is an `ErrorCode`, whose message is fit to show, and whose
 * `data.fields` holds `FieldErrors`. Inputs typed with `type<…>()` are parsed by the core, which words the errors.
 */
export const contract = {
  debates: {
    /** In a long list, `selected` comes with the first few. */
    watchList: oc
      .input(z.object({ selected: z.string().optional() }).optional())
      .output(type<AsyncIteratorObject<DebateListMessage>>()),
    watch: oc.input(debate).output(type<AsyncIteratorObject<DebateMessage>>()),
    /** With `start`, a missing CLI is refused before anything is created. */
    create: oc.input(type<{ debate: NewDebate; start: boolean }>()).output(debate),
    /** Creates the scripted demo and starts it. */
    createDemo: oc.output(debate),
    /** Starts, resumes or retries; returns once it is running. `more` adds rounds; `skip` gives up the turn that is due. */
    run: oc.input(debate.extend({ more: z.number().optional(), skip: z.boolean().optional() })),
    /** Wherever it runs. Returns once it has stopped. */
    stop: oc.input(debate),
    /** Stops once the turn in flight is over. */
    pause: oc.input(debate),
    /** Queues a message; a leading `@Role` asks that role alone. A finished debate starts again for it. */
    say: oc.input(debate.extend({ text: z.string(), interrupt: z.boolean().optional() })),
    /** Asks the judge, and only the judge. A running debate first pauses after its turn. Returns at once. */
    judge: oc.input(debate),
    /** A new debate, not started, with the turns up to `turn`; without one, the set-up alone. */
    fork: oc.input(debate.extend({ turn: z.int().optional() })).output(debate),
    /** All of it or none. A role's errors are under `roles.<agentID>`. */
    update: oc.input(
      debate.extend({ setup: z.custom<SetupEdit>(), roles: z.custom<RoleEdit[]>().optional() }),
    ),
    /** `index` is into that turn's `citations`. */
    readCitation: oc.input(debate.extend({ turn: z.int(), index: z.int() })).output(type<Excerpt>()),
    export: oc.input(debate.extend({ format: exportFormatSchema })).output(type<ExportedFile>()),
    search: oc
      .input(z.object({ query: z.string().max(1000), limit: z.int().min(1).max(1000).optional() }))
      .output(type<SearchResult>()),
    rename: oc.input(debate.extend({ title: z.string() })),
    /** Stops it, then moves it to the trash. */
    remove: oc.input(debate),
    /** Shows the folder, or one artifact, in the file manager. */
    reveal: oc.input(debate.extend({ path: z.string().optional() })),
    /** Text comes in pieces, to be joined: one huge message would hold up the window. */
    readArtifact: oc
      .input(debate.extend({ path: z.string() }))
      .output(type<AsyncIteratorObject<ArtifactContent>>()),
  },
  builds: {
    /** The whole list, newest first, at once and whenever it changes. Builds started in a terminal are in it. */
    watchList: oc.output(type<AsyncIteratorObject<BuildSummary[]>>()),
    watch: oc.input(build).output(type<AsyncIteratorObject<BuildMessage>>()),
    /** Starts one task. `repo` is any folder of a repository, absolute or from `~`. Field errors: `repo`, `task`. */
    create: oc
      .input(z.object({ repo: z.string(), task: z.string(), options: buildOptionsSchema }))
      .output(build),
    /** Starts a planner on a debate's verdict, and returns at once. The build is `ready` when the plan is written. */
    planFromDebate: oc.input(z.object({ debateID: z.string(), repo: z.string() })).output(build),
    /** Not while it runs. CONFLICT if plan.json no longer holds `previous`. Field errors: `tasks.1.title` and so on. */
    saveTasks: oc
      .input(build.extend({ tasks: z.custom<Task[]>(), previous: z.custom<Task[]>() }))
      .output(type<BuildSummary>()),
    /** Starts or resumes. `options` are laid over the stored ones. */
    run: oc.input(build.extend({ options: buildOptionsSchema.optional() })),
    stop: oc.input(build),
    answer: oc.input(build.extend({ questionID: z.string(), answer: z.string() })),
    /** A unified diff of all that it has changed so far, committed or not. */
    diff: oc.input(build).output(type<string>()),
    /** Merges an approved build's branch into the checkout, and removes its worktree. A conflict changes nothing. */
    merge: oc.input(build),
    /** What `discard` would lose, as lines to show first: commits, and files that are not committed. */
    losses: oc.input(build).output(type<string[]>()),
    /** Removes its worktrees and branches. CONFLICT if the losses are no longer those that were `seen`. */
    discard: oc.input(build.extend({ seen: z.array(z.string()) })),
    /** Shows the worktree, or else the build's files, in the file manager. */
    reveal: oc.input(build),
  },
  board: boardContract,
  templates: {
    list: oc.output(type<TemplateList>()),
    /** Saves a debate's set-up. CONFLICT if the name is taken, unless `replace`. */
    save: oc
      .input(debate.extend({ name: z.string(), replace: z.boolean().optional() }))
      .output(type<Template>()),
  },
  runtimes: {
    /** Asks the CLIs, which takes a second or so; the answer is kept until `refresh` or a change of settings. */
    status: oc.input(z.object({ refresh: z.boolean().optional() })).output(type<RuntimeStatus[]>()),
    models: oc.input(runtime).output(type<ModelChoice[]>()),
  },
  settings: {
    get: oc.output(type<SettingsView>()),
    update: oc.input(settingsSchema.partial()).output(type<SettingsView>()),
    readPrompt: oc.input(z.object({ name: promptNameSchema })).output(type<PromptFile>()),
    /** CONFLICT if the file no longer holds `previous`, because it was edited elsewhere. */
    savePrompt: oc
      .input(
        z.object({ name: promptNameSchema, text: z.string().max(limits.promptChars), previous: z.string() }),
      )
      .output(type<PromptFile>()),
  },
  host: {
    info: oc.output(type<HostInfo>()),
    pickFolders: oc.output(type<string[]>()),
  },
};

export type Api = ContractRouterClient<typeof contract>;
