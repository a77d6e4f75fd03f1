// The board from both sides: its parts in the window, and a store of the test's own on the same file.
import type { Page } from '@playwright/test';
import { type Actor, person } from '../../../src/core/board/actor.ts';
import { activeProject } from '../../../src/core/board/find-project.ts';
import { changeStatus, claimTask, submitResult } from '../../../src/core/board/lifecycle.ts';
import { openBoard } from '../../../src/core/board/open.ts';
import { connect } from '../../../src/core/board/presence.ts';
import { addTask } from '../../../src/core/board/tasks.ts';
import type { NewResult, NewTask } from '../../../src/core/contract/board-input.ts';
import { test as base } from './app.ts';

export const outsider: Actor = { kind: 'key', id: 'key_1', name: 'ci-hook', admin: false };

async function createBoard(page: Page, home: string) {
  const store = await openBoard(home);
  const project = await activeProject(store);
  const agent = await connect(store);
  const column = (name: string) => page.getByRole('region', { name, exact: true });
  const add = (title: string, more: Partial<NewTask> = {}, actor = person) =>
    addTask(store, actor, project.id, { title, ...more });

  async function start(task: { id: string }, name = 'claude') {
    await claimTask(store, agent, task, name);
    await changeStatus(store, agent, task, { status: 'working' });
  }

  return {
    store,
    project,
    agent,
    add,
    start,
    column,
    cards: (name: string) => column(name).getByRole('option'),
    card: (title: string) => page.getByRole('main').getByRole('option', { name: new RegExp(`^${title}`) }),
    show: () => page.getByRole('radio', { name: 'Board', exact: true }).click(),
    async inReview(title: string, result: NewResult, more: Partial<NewTask> = {}) {
      const task = await add(title, more);
      await start(task);
      return submitResult(store, agent, task, result);
    },
  };
}

export const test = base.extend<{ board: Awaited<ReturnType<typeof createBoard>> }>({
  board: async ({ app, page }, use) => {
    const board = await createBoard(page, app.world.riffHome);
    await use(board);
    board.store.close();
  },
});
