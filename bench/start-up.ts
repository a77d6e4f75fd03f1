// How long the short commands take, against Node doing nothing; and `riff mcp`, against a server doing nothing.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { riffHome } from '../src/core/system/home.ts';
import type { World } from '../tests/support/cli-world.ts';
import { connectMcp } from '../tests/support/mcp.ts';
import { type Benchmark, median, ms, type Result } from './support/benchmark.ts';
import { inWorld, node, riff } from './support/riff.ts';
import { writeDebates } from './support/stored-debates.ts';
import type { Writer } from './support/writer.ts';

const SMALL = 10;
const RUNS = 41;
const TARGET = 1.7;
const MCP_SESSIONS = 7;
const BARE_MCP = [fileURLToPath(new URL('start-up-baseline.js', import.meta.url))];
const LIST_FLOOR = fileURLToPath(new URL('list-floor.cjs', import.meta.url));

interface Case {
  label: string;
  args: string[];
  /** What its output must hold. */
  prints: string;
  target?: number;
  world?: World;
  run?: typeof riff;
}

function compare(label: string, times: number[], baseline: string, bare: number[], target?: number): Result {
  const ratio = median(times) / median(bare);
  return {
    label,
    riff: `${ms(median(times))} (${ratio.toFixed(2)}x the baseline)`,
    baseline: `${baseline}: ${ms(median(bare))}`,
    target: target ? { text: `at most ${target}x`, met: ratio <= target } : undefined,
  };
}

async function timeCommand(world: World, { label, args, prints, target, run = riff }: Case): Promise<Result> {
  const [times, bare]: [number[], number[]] = [[], []];
  for (let repeat = 0; repeat < RUNS; repeat++) {
    const { stdout, durationMs } = await run(world, args);
    if (!stdout.includes(prints)) throw new Error(`${label} did not print “${prints}”.`);
    times.push(durationMs);
    bare.push((await node(world, ['-e', '0'])).durationMs);
  }
  return compare(label, times, 'node -e 0', bare, target);
}

/** Each session takes three of the tasks from claim to review. */
async function timeMcp(world: World, writer: Writer): Promise<Result[]> {
  const listed = async (status: string): Promise<{ id: string }[]> =>
    JSON.parse((await riff(world, ['list', '--json', '--status', status])).stdout);
  const tasks = await listed('available');
  const sides = [undefined, BARE_MCP].map((args) => ({ args, start: [] as number[], task: [] as number[] }));
  for (let session = 0; session < MCP_SESSIONS; session++) {
    const mine = tasks.splice(0, 3);
    for (const { args, start, task } of sides) {
      const launched = performance.now();
      const { call, client } = await connectMcp(riffHome(world.env), { args });
      start.push(performance.now() - launched);
      await call('register', { agent_id: 'agent', runtime: 'claude' });
      for (const { id: task_id } of mine) {
        const [result_data, began] = [writer.reply(), performance.now()];
        await call('claim_task', { task_id, agent_id: 'agent' });
        await call('update_status', { task_id, status: 'working' });
        await call('submit_result', { task_id, result_type: 'text', result_data });
        task.push(performance.now() - began);
      }
      await client.close();
    }
  }
  const { length } = await listed('review');
  if (length !== MCP_SESSIONS * 3) throw new Error(`Only ${length} tasks were submitted.`);
  const [ours, bare] = sides;
  return [
    compare('MCP, first reply', ours?.start ?? [], 'a bare server', bare?.start ?? []),
    compare('MCP, one task', ours?.task ?? [], 'a bare server', bare?.task ?? []),
  ];
}

export const startUp: Benchmark = async function* (writer) {
  yield* await inWorld(writer, async (world) => {
    writeDebates(riffHome(world.env), writer, { debates: SMALL, turns: 6 });
    const [{ id }] = JSON.parse((await riff(world, ['debate', 'list', '--json'])).stdout);
    const repository = { ...world, home: join(world.home, 'repository') };
    mkdirSync(join(repository.home, '.git'), { recursive: true });
    writeFileSync(join(repository.home, 'riff.yaml'), 'project: default\ntasks:\n  - title: Ship it\n');
    // So that the other commands are not taken to be in the checkout that holds the scratch folder.
    mkdirSync(join(world.home, '.git'));
    for (let task = 0; task < SMALL; task++) await riff(world, ['add', `Task ${task}`]);

    const cases: Case[] = [
      { label: 'riff debate list', args: ['debate', 'list'], prints: 'Debate 0', target: TARGET },
      { label: 'riff list', args: ['list'], prints: 'Task 0', target: TARGET },
      {
        label: '  its floor',
        run: node,
        args: [LIST_FLOOR, join(world.riffHome, 'board.db')],
        prints: 'Task 0',
      },
      { label: '  with riff.yaml', args: ['list'], prints: 'Task 0', world: repository },
      { label: 'riff --help', args: ['--help'], prints: 'debate' },
      { label: 'riff add', args: ['add', 'One more'], prints: 'task_' },
      { label: 'riff debate show', args: ['debate', 'show', id], prints: 'Critic' },
    ];
    const results = [];
    for (const each of cases) results.push(await timeCommand(each.world ?? world, each));
    return [...results, ...(await timeMcp(world, writer))];
  });
};
