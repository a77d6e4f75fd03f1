import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { person } from '../../src/core/board/actor.ts';
import { activeProject } from '../../src/core/board/find-project.ts';
import { changeStatus, claimTask, submitResult } from '../../src/core/board/lifecycle.ts';
import { openBoard } from '../../src/core/board/open.ts';
import { addTask } from '../../src/core/board/tasks.ts';

/** An empty board in a scratch home, with a clock that the test moves. */
export async function scratchBoard() {
  const home = await mkdtemp(join(tmpdir(), 'riff-board-'));
  let aheadMs = 0;
  const store = await openBoard(home, () => new Date(Date.now() + aheadMs));
  onTestFinished(async () => {
    await store.close();
    await rm(home, { recursive: true, force: true });
  });
  const project = await activeProject(store);
  return {
    home,
    store,
    project,
    passTime: (ms: number) => (aheadMs += ms),
    add: (title: string, more = {}) => addTask(store, person, project.id, { title, ...more }),
    /** Takes a task as far as review. */
    async submit(actor, task, text = 'It is done.') {
      await claimTask(store, actor, task, 'agent');
      await changeStatus(store, actor, task, { status: 'working' });
      return submitResult(store, actor, task, { result_type: 'text', result_data: text });
    },
  };
}
