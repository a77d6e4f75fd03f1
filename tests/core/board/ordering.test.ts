import fc from 'fast-check';
import { expect, test } from 'vitest';
import { person } from '../../../src/core/board/actor.ts';
import { approveTask } from '../../../src/core/board/lifecycle.ts';
import { createProject } from '../../../src/core/board/projects.ts';
import { countTasks, findTaskID, getTask, listTasks } from '../../../src/core/board/queries.ts';
import { addTasks } from '../../../src/core/board/tasks.ts';
import { laneOf, lanes } from '../../../src/core/contract/board.ts';
import { findCycle } from '../../../src/core/contract/cycles.ts';
import { scratchBoard } from '../../support/board.ts';

test('pages of any size give every match once, by priority and age, and the totals agree', async () => {
  const { store, submit } = await scratchBoard();
  const tag = fc.constantFrom(undefined, 'a', 'b');
  const draft = fc.record({
    priority: fc.nat(3),
    scope: tag,
    initiative: tag,
    after: fc.array(fc.nat(), { maxLength: 2 }),
    finish: fc.boolean(),
  });
  const query = fc.record({
    status: fc.constantFrom(undefined, 'available', 'blocked', 'done'),
    priority_max: fc.nat(3),
    scope: tag,
    initiative: tag,
    limit: fc.integer({ min: 1, max: 5 }),
  });
  let made = 0;
  const property = fc.asyncProperty(
    fc.array(draft, { maxLength: 25, size: 'max' }),
    query,
    async (drafts, query) => {
      const { id: projectID } = await createProject(store, { name: `p${made++}` });
      const linked = drafts.map((task, index) => ({
        ...task,
        title: 't',
        dependencies: index ? task.after.map((n) => `$${n % index}`) : [],
      }));
      const { tasks } = await addTasks(store, person, projectID, linked);
      const done = new Set();
      for (const [index, task] of tasks.entries()) {
        if (!drafts[index]?.finish || !task.dependencies.every((id) => done.has(id))) continue;
        done.add((await approveTask(store, person, await submit(person, task))).id);
      }
      const laneNow = ({ id, dependencies }) =>
        done.has(id) ? 'done' : dependencies.every((other) => done.has(other)) ? 'available' : 'blocked';
      expect(tasks.map((task) => laneOf(getTask(store, task)))).toEqual(tasks.map(laneNow));
      expect(countTasks(store, { projectID })).toEqual(
        Object.fromEntries(
          lanes.map((lane) => [lane, tasks.filter((task) => laneNow(task) === lane).length]),
        ),
      );

      const listed: string[] = [];
      let cursor: string | undefined;
      do {
        const page = listTasks(store, { ...query, projectID, cursor });
        listed.push(...page.tasks.map(({ id }) => id));
        cursor = page.next;
      } while (cursor);
      const wanted = tasks
        .filter(
          (task) => task.priority <= query.priority_max && (query.status ?? laneNow(task)) === laneNow(task),
        )
        .filter((task) =>
          ['scope', 'initiative'].every((name) => (query[name] ?? task[name]) === task[name]),
        );
      expect(listed).toEqual(wanted.sort((a, b) => a.priority - b.priority).map(({ id }) => id));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('a cycle is found exactly when no order exists, and is a real one', () => {
  const graph = fc.array(fc.array(fc.nat(7), { maxLength: 2 }), { maxLength: 8 });
  const property = fc.property(graph, (edges) => {
    const next = (node: number) => edges[node] ?? [];
    const ordered = new Set<number>();
    for (let pass = 0; pass < 8; pass++)
      for (let node = 0; node < 8; node++)
        if (next(node).every((other) => ordered.has(other))) ordered.add(node);
    const cycle = findCycle(edges.keys(), next);
    expect(cycle === undefined).toBe(ordered.size === 8);
    expect(cycle?.[0]).toBe(cycle?.at(-1));
    for (const [index, node] of cycle?.slice(0, -1).entries() ?? [])
      expect(next(node)).toContain(cycle?.[index + 1]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
  expect(findCycle([0], (node) => (node < 100_000 ? [node + 1] : []))).toBeUndefined();
});

test('an id may be shortened and typed in any case, while it names one task', async () => {
  const { store, add } = await scratchBoard();
  const { id } = await add('One');
  expect(findTaskID(store, id.slice(5, 12).toLowerCase())).toBe(id);
  await add('Two');
  expect(findTaskID(store, id)).toBe(id);
  expect(() => findTaskID(store, 'task_0')).toThrow(/More than one/);
  expect(() => findTaskID(store, 'task_')).toThrow(/No task/);
});
