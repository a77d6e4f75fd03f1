import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readManifest, syncManifest } from '../../../src/core/board/manifest.ts';
import { boundProject } from '../../../src/core/board/manifest-binding.ts';
import { getTask, listTasks } from '../../../src/core/board/queries.ts';
import { readProject, writeStarterFiles } from '../../../src/core/builds/project.ts';
import { scratchBoard } from '../../support/board.ts';

async function manifestBoard() {
  const { store, home, add } = await scratchBoard();
  const path = join(home, 'riff.yaml');
  const warnings: string[] = [];
  async function sync(text: string, project = 'default') {
    writeFileSync(path, text);
    return syncManifest(store, await readManifest(path, (line) => warnings.push(line)), project);
  }
  return { store, home, add, path, warnings, sync };
}

test('an old manifest keeps its context as typed, and hears of unknown keys', async () => {
  const { store, add, sync, warnings } = await manifestBoard();
  const earlier = await add('Earlier');
  const { added } = await sync(`initiatives: [a, { name: b, description: Soon }]
Tasks:
  - title: 007
    priority: 0
    owner: ada
    dependencies: [${earlier.id}]
    Context: { Key: 1, key: "1", On: true, none: null, deep: { List: [1.5] }, id: 12345678901234567890 }
`);
  const task = getTask(store, { id: added[0] });
  expect(task).toMatchObject({ title: '007', priority: 0, dependencies: [earlier.id] });
  expect(task.context).toEqual({
    Key: 1,
    key: '1',
    On: true,
    none: null,
    deep: { List: [1.5] },
    id: '12345678901234567890',
  });
  expect(warnings).toEqual([expect.stringContaining('riff.yaml:5: owner: Unknown key')]);
});

test('a fault names its line, adds nothing, and does not hide the project', async () => {
  const { store, sync, path } = await manifestBoard();
  for (const [rest, fault] of [
    ['  - title: A', /:4: title: An earlier task/],
    ['  - title: B\n    priority: high', /:5: priority: Expected a whole number from 0 to 3/],
    ['  - title: B\n    context: text', /:5: context: Expected an object/],
    ['  - title: B\n    dependencies: [Z]', /:5: dependencies: No task .* “Z”/],
    ['    dependencies: [B]\n  - title: B\n    dependencies: [A]', /:4: .*“A” → “B” → “A”/],
    ['  - title: B: c: [', /:4: /],
  ] as const) {
    await expect(sync(`project: web\ntasks:\n  - title: A\n${rest}\n`)).rejects.toThrow(fault);
    expect(await boundProject(path)).toBe('web');
  }
  expect(listTasks(store, {}).tasks).toEqual([]);
  await expect(sync('prompt: Why?\nrounds: 2')).rejects.toThrow('riffctl publish');
});

test('entries in any order get the same dependencies, and a second import adds nothing', async () => {
  const { store, sync } = await manifestBoard();
  const numbers = [0, 1, 2, 3, 4, 5];
  const graphs = fc.tuple(...numbers.map((number) => fc.subarray(numbers.slice(0, number))));
  const orders = fc.shuffledSubarray(numbers, { minLength: numbers.length });
  let run = 0;
  const property = fc.asyncProperty(graphs, orders, orders, async (graph, first, second) => {
    const project = `p${run++}`;
    const text = (order) =>
      `tasks:\n${order.map((at) => `- {title: ${at}, dependencies: [${graph[at]}]}\n`).join('')}`;
    const tasks = (await sync(text(first), project)).added.map((id) => getTask(store, { id }));
    expect(
      tasks.map(({ dependencies }) => dependencies.map((id) => Number(getTask(store, { id }).title))),
    ).toEqual(first.map((at) => graph[at]));
    expect(await sync(text(second), project)).toMatchObject({ added: [], updated: [] });
  });
  await fc.assert(property, { seed: 7, numRuns: 20 });
});

test("the scaffold binds any folder's name, and its examples work", async () => {
  const { home, sync } = await manifestBoard();
  for (const name of ['NULL', 'a: b #c $&', '[1]', 'web']) {
    const repo = join(home, name);
    mkdirSync(repo);
    await writeStarterFiles(home, repo);
    expect([await boundProject(join(repo, 'riff.yaml')), await readProject(repo)]).toEqual([
      name,
      { project: name },
    ]);
  }
  const scaffold = readFileSync(join(home, 'web', 'riff.yaml'), 'utf8');
  expect((await sync(scaffold.replace(/^# (?= |[a-z]+:)/gm, ''))).added).toHaveLength(2);
});
