import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { OpenSession } from '../agents/session.ts';
import type { Conversation } from '../contract/conversation.ts';
import type { DebateView } from '../contract/debate-view.ts';
import { type FieldErrors, invalidFields, RiffError } from '../contract/errors.ts';
import { adviceFor } from '../contract/failure.ts';
import { type NewDebate, type RoleEdit, roundsSchema, type SetupEdit } from '../contract/new-debate.ts';
import { type Runtime, runtimeLabels } from '../contract/runtime.ts';
import { makeHomePrivate } from '../system/home.ts';
import { parseInput, planConversation, saveNewConversation } from './create.ts';
import { demoConversation } from './demo.ts';
import { planEdit } from './edit.ts';
import { type Clock, systemClock } from './run/retry.ts';
import type { RunOptions } from './run/run.ts';
import { Runs } from './run/runs.ts';
import { listArtifacts } from './store/artifacts.ts';
import { findPlace, type Place } from './store/catalog.ts';
import { editConversation, readConversation } from './store/conversation-file.ts';
import { DebateReader } from './store/debate-reader.ts';
import { conversationsFolder, layout } from './store/layout.ts';
import { forgetRecent } from './store/recents.ts';
import { realSupportFolders } from './support-folders.ts';
import { headOf } from './view.ts';

export interface DebateNeeds {
  home: string;
  env: NodeJS.ProcessEnv;
  open: OpenSession;
  isInstalled(runtime: Runtime): Promise<boolean>;
  /** Read when a run starts. */
  runSettings(): Promise<{ basePrompt: string; resumeAfterLimit: boolean }>;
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
    return this.save(conversation);
  }

  createDemo(): Promise<Place> {
    return this.save(demoConversation());
  }

  async start(place: Place, options: RunOptions = {}) {
    if (options.more !== undefined) parseInput(roundsSchema, options.more);
    const conversation = await readConversation(place.folder);
    if (conversation.agents.length === 0)
      throw new RiffError('INVALID', 'This debate has no roles. Start a new one.');
    await this.requireClis(conversation);
    const readFolders = await realSupportFolders(conversation, place.id);
    const { home, open, clock = systemClock } = this.needs;
    await makeHomePrivate(home);
    return this.runs.start(place, options, { ...(await this.needs.runSettings()), readFolders, open, clock });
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
    this.runs.announce(place);
  }

  private async save(conversation: Conversation): Promise<Place> {
    const place = await saveNewConversation(this.needs.home, conversation);
    this.runs.announce(place);
    return place;
  }

  private async requireClis({ agents }: Conversation): Promise<void> {
    const errors: FieldErrors = {};
    for (const [index, { name, runtime }] of agents.entries()) {
      if (await this.needs.isInstalled(runtime)) continue;
      errors[`roles.${index}.runtime`] =
        `${name} needs the ${runtimeLabels[runtime]} CLI, which was not found. ${adviceFor('missing-cli', runtime)}`;
    }
    if (Object.keys(errors).length > 0) throw invalidFields(errors);
  }
}
