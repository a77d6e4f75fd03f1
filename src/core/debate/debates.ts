import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Clock, systemClock } from '../agents/retry.ts';
import type { OpenSession } from '../agents/session.ts';
import { type Conversation, isDemo } from '../contract/conversation.ts';
import type { DebateView } from '../contract/debate-view.ts';
import { USER_ID } from '../contract/entry.ts';
import { type FieldErrors, invalidFields, parseInput, RiffError } from '../contract/errors.ts';
import { adviceFor } from '../contract/failure.ts';
import { type NewDebate, type RoleEdit, roundsSchema, type SetupEdit } from '../contract/new-debate.ts';
import { type Runtime, runtimeLabels } from '../contract/runtime.ts';
import { makeHomePrivate } from '../system/home.ts';
import { readExcerpt } from './citations/check.ts';
import { planConversation, saveNewConversation } from './create.ts';
import { demoMessage, planDemo } from './demo.ts';
import { planEdit } from './edit.ts';
import { planFork } from './fork.ts';
import { isSpeech } from './memory.ts';
import { planMessage } from './message.ts';
import type { RunOptions } from './run/run.ts';
import { type RunEnd, Runs } from './run/runs.ts';
import { listArtifacts } from './store/artifacts.ts';
import { findPlace, type Place } from './store/catalog.ts';
import { editConversation, readConversation } from './store/conversation-file.ts';
import { DebateReader } from './store/debate-reader.ts';
import { enqueue } from './store/inbox.ts';
import { conversationsFolder, layout } from './store/layout.ts';
import { forgetRecent } from './store/recents.ts';
import { forgetSummary } from './store/summary-cache.ts';
import { realSupportFolders, supportPaths } from './support-folders.ts';
import type { JudgeProfile } from './verdict/judge.ts';
import { headOf } from './view.ts';

export interface DebateNeeds {
  home: string;
  env: NodeJS.ProcessEnv;
  open: OpenSession;
  isInstalled(runtime: Runtime): Promise<boolean>;
  /** Read when a run starts. */
  runSettings(): Promise<{ basePrompt: string; resumeAfterLimit: boolean }>;
  judgeProfile(): Promise<JudgeProfile>;
  trash(path: string): Promise<void>;
  clock?: Clock;
}

/** Everything that a host can do with debates. The window and the terminal both come through here. */
export class Debates {
  readonly runs = new Runs();

  constructor(private readonly needs: DebateNeeds) {}

  get runningCount(): number {
    return this.runs.count;
  }

  find(id: string): Promise<Place> {
    return findPlace(this.needs.home, id);
  }

  async read({ folder }: Place): Promise<DebateView> {
    const [debate, artifacts] = await Promise.all([new DebateReader(folder).read(), listArtifacts(folder)]);
    return { ...headOf(debate), entries: debate.entries, live: debate.live, artifacts };
  }

  /** `toStart` also refuses a missing CLI, before anything is written. */
  async create(input: NewDebate, toStart: boolean): Promise<Place> {
    const conversation = await planConversation(input, this.needs.env);
    if (toStart) await this.requireClis(conversation);
    return this.save({ conversation });
  }

  /** When it is started, the demo's user puts in a word, as a real one would. */
  async createDemo(): Promise<Place> {
    const place = await this.save(planDemo(this.needs.home));
    const unlisten = this.runs.listen(place.folder, (change) => {
      if (change?.type !== 'turn-started') return;
      unlisten();
      this.say(place, demoMessage).catch(() => {});
    });
    return place;
  }

  /** Turn 0 forks the set-up alone. */
  async fork(place: Place, turn = 0): Promise<Place> {
    return this.save(planFork(place.id, await this.read(place), turn));
  }

  /** Resolves once it is running. `ended` resolves when it no longer is. */
  async start(place: Place, options: RunOptions = {}): Promise<{ ended: Promise<RunEnd> }> {
    if (options.more !== undefined) parseInput(roundsSchema, options.more);
    const conversation = await readConversation(place.folder);
    if (conversation.agents.length === 0)
      throw new RiffError('INVALID', 'This debate has no roles. Start a new one.');
    const judgeOnly = options.verdict === 'now';
    if (!judgeOnly) {
      await this.requireClis(conversation, options.verdict !== 'never');
      await realSupportFolders(conversation, place.id);
    }
    const { home, open, judgeProfile, clock = systemClock } = this.needs;
    await makeHomePrivate(home);
    const needs = { ...(await this.needs.runSettings()), open, judgeProfile, clock };
    const run = await this.runs.start(place, options, needs);

    // A message sent in the run's last moments found the lock held, and so started nothing itself.
    const ended = run.ended.then(async (end) => {
      if (end.stopped || end.state.phase !== 'finished') return end;
      const again = await this.startForMessages(place, { verdict: judgeOnly ? undefined : options.verdict });
      return again?.ended ?? end;
    });
    ended.catch(() => {});
    return { ended };
  }

  /** Queues a message. If that starts a finished debate again, resolves to the run. */
  async say(place: Place, text: string, interrupt = false, options: RunOptions = {}) {
    const message = planMessage(await readConversation(place.folder), text, interrupt);
    await makeHomePrivate(this.needs.home);
    await enqueue(place.folder, message);
    this.runs.announce(place);
    return this.startForMessages(place, options).catch((error) => {
      throw error instanceof RiffError
        ? new RiffError(error.code, `Your message is queued. ${error.message}`)
        : error;
    });
  }

  /** Asks only the judge. Resolves to the run, unless the debate's own run will see to it after its turn. */
  async judge(place: Place) {
    if (await this.runs.request(place, 'verdict')) return undefined;
    const { entries } = await new DebateReader(place.folder).read();
    if (entries.some((entry) => entry.speakerID !== USER_ID && isSpeech(entry)))
      return this.start(place, { verdict: 'now' });
    throw new RiffError('INVALID', 'No role has spoken yet, so there is nothing to judge.');
  }

  async readCitation({ folder }: Place, turn: number, index: number) {
    const { conversation, entries } = await new DebateReader(folder).read();
    const readFolders = await Promise.all(
      supportPaths(conversation).map((path) => realpath(path).catch(() => [])),
    );
    const access = {
      writeFolder: layout(await realpath(folder)).files,
      readFolders: readFolders.flat(),
      webSearch: false,
    };
    return readExcerpt(entries.find((entry) => entry.turn === turn)?.citations?.[index], access);
  }

  /** All of it, or none of it if any part is refused. */
  async update(place: Place, setup: SetupEdit, roles: RoleEdit[] = []): Promise<void> {
    const edit = await planEdit(setup, roles, this.needs.env);
    await makeHomePrivate(this.needs.home);
    await editConversation(place.folder, edit);
    this.runs.announce(place);
  }

  /** The earlier app let users keep a conversation in any folder. There, only what is the conversation's goes. */
  async remove(place: Place): Promise<void> {
    const { home, trash } = this.needs;
    await this.runs.stop(place);
    const isOurs = dirname(place.folder) === conversationsFolder(home);
    const paths = isOurs
      ? [place.folder]
      : Object.values(layout(place.folder)).filter((path) => existsSync(path));
    for (const path of paths) await trash(path);
    await forgetRecent(home, place.id);
    await forgetSummary(home, place.id);
    this.runs.announce(place);
  }

  private async startForMessages(place: Place, options: RunOptions) {
    if (this.runs.isClosing) return undefined;
    const { state, queued } = headOf(await new DebateReader(place.folder).read());
    if (state.phase !== 'finished' || queued.length === 0) return undefined;
    return this.start(place, options).catch((error) => {
      // Whoever has just taken the lock will deliver them.
      if (error instanceof RiffError && error.code === 'CONFLICT') return undefined;
      throw error;
    });
  }

  private async save(plan: {
    conversation: Conversation;
    fill?(folder: string): Promise<void>;
  }): Promise<Place> {
    const place = await saveNewConversation(this.needs.home, plan.conversation, plan.fill);
    this.runs.announce(place);
    return place;
  }

  private async requireClis(conversation: Conversation, withJudge = true): Promise<void> {
    const { agents, verdict } = conversation;
    const errors: FieldErrors = {};
    for (const [index, { runtime }] of agents.entries()) {
      if (await this.needs.isInstalled(runtime)) continue;
      const names = agents.filter((agent) => agent.runtime === runtime).map(({ name }) => name);
      errors[`roles.${index}.runtime`] =
        `${new Intl.ListFormat('en').format(names)} ${names.length > 1 ? 'need' : 'needs'} the ${runtimeLabels[runtime]} CLI, which was not found. ${adviceFor('missing-cli', runtime)}`;
    }
    const { runtime } =
      withJudge && verdict !== false && !isDemo(conversation) ? await this.needs.judgeProfile() : {};
    if (runtime && !(await this.needs.isInstalled(runtime))) {
      errors.judge = `The judge needs the ${runtimeLabels[runtime]} CLI, which was not found. Install it, or change the judge in Settings.`;
    }
    if (Object.keys(errors).length > 0) throw invalidFields(errors);
  }
}
