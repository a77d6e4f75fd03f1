// The built daemon over REST: against a bare server that only inserts, and against itself on a larger board.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { loadToken } from '../src/server/access.ts';
import { builtCli } from '../tests/support/ui-server.ts';
import { type Benchmark, median, type Result } from './support/benchmark.ts';
import type { Writer } from './support/writer.ts';

const CLIENTS = 8;
const TASKS_A_ROUND = 800;
const ROUNDS = 5;
const SIZES = [1000, 100_000];
const SAMPLES = 300;
const TARGET = 0.4;
/** A list or a claim on the larger board may take this many times as long. */
const FLAT = 1.5;

const DAEMON = [builtCli, 'start', '--port', '0'];
const BARE = [fileURLToPath(new URL('board-baseline.js', import.meta.url))];

type Call = <Reply = { id: string }>(method: string, path: string, body?: object) => Promise<Reply>;

/** Runs `measure` with a server in a scratch home. Any reply but a success ends the benchmark. */
async function withServer<T>(args: string[], measure: (call: Call) => Promise<T>): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'riff-bench-'));
  const headers = {
    authorization: `Bearer ${await loadToken(home, 'daemon')}`,
    'content-type': 'application/json',
  };
  const child = spawn(process.execPath, args, { cwd: home, env: { HOME: home, RIFF_HOME: home } });
  const closed = once(child, 'close');
  const agent = new Agent({ keepAlive: true });
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
    const port = /:(\d+)$/.exec(line)?.[1];
    if (!port) throw new Error(`${args.join(' ')} did not start.`);
    return await measure(
      (method, path, body) =>
        new Promise((resolve, reject) => {
          request({ host: '127.0.0.1', port, method, path: `/api/v1${path}`, headers, agent }, (reply) => {
            let text = '';
            reply.setEncoding('utf8').on('data', (piece) => {
              text += piece;
            });
            reply.on('end', () =>
              Number(reply.statusCode) < 300
                ? resolve(JSON.parse(text))
                : reject(new Error(`${path}: ${text}`)),
            );
          })
            .on('error', reject)
            .end(JSON.stringify(body));
        }),
    );
  } finally {
    agent.destroy();
    child.kill();
    await closed;
    await rm(home, { recursive: true, force: true });
  }
}

const newProject = async (call: Call) =>
  `/projects/${(await call('POST', '/projects', { name: 'bench' })).id}`;

async function requestsPerSecond(call: Call, project: string, texts: { title: string; result: string }[]) {
  const left = [...texts];
  const start = performance.now();
  await Promise.all(
    Array.from({ length: CLIENTS }, async (_, client) => {
      for (let text = left.pop(); text; text = left.pop()) {
        const task = `${project}/tasks/${(await call('POST', `${project}/tasks`, { title: text.title })).id}`;
        await call('POST', `${task}/claim`, { agent_id: `agent-${client}` });
        await call('PATCH', `${task}/status`, { status: 'working' });
        await call('POST', `${task}/result`, { result_type: 'text', result_data: text.result });
        await call('POST', `${task}/approve`, {});
      }
    }),
  );
  return (texts.length * 5 * 1000) / (performance.now() - start);
}

const titleFrom = (writer: Writer) => writer.question().slice(0, 80);

async function throughput(writer: Writer, daemon: Call, bare: Call): Promise<Result> {
  const project = await newProject(daemon);
  const rates: [number[], number[]] = [[], []];
  // The first round warms up both.
  for (let round = 0; round <= ROUNDS; round++) {
    const texts = Array.from({ length: TASKS_A_ROUND }, () => ({
      title: titleFrom(writer),
      result: writer.reply(),
    }));
    rates[0].push(await requestsPerSecond(daemon, project, texts));
    rates[1].push(await requestsPerSecond(bare, project, texts));
  }
  const done = await daemon<unknown[]>('GET', `${project}/tasks?status=done&limit=10000`);
  if (done.length !== (ROUNDS + 1) * TASKS_A_ROUND) throw new Error(`Only ${done.length} tasks were done.`);
  const [riff = 0, baseline = 0] = rates.map((samples) => median(samples.slice(1)));
  return {
    label: 'Whole lifecycle',
    riff: `${riff.toFixed(0)} requests/s (${(riff / baseline).toFixed(2)}x)`,
    baseline: `one insert each: ${baseline.toFixed(0)} requests/s`,
    target: { text: `${TARGET}x`, met: riff / baseline >= TARGET },
  };
}

async function growth(writer: Writer, calls: Call[]): Promise<Result[]> {
  const boards: { call: Call; project: string; List: number[]; Claim: number[] }[] = [];
  for (const [index, call] of calls.entries()) {
    const project = await newProject(call);
    const tasks = Array.from({ length: 1000 }, (_, n) => ({ title: titleFrom(writer), priority: n % 4 }));
    for (let size = 0; size < (SIZES[index] ?? 0); size += tasks.length)
      await call('POST', `${project}/hooks/ingest`, { batch: true, tasks });
    boards.push({ call, project, List: [], Claim: [] });
  }
  for (let sample = 0; sample < SAMPLES; sample++)
    for (const { call, project, List, Claim } of boards) {
      const start = performance.now();
      const [first] = await call<{ id: string }[]>('GET', `${project}/tasks?status=available`);
      const listed = performance.now();
      await call('POST', `${project}/tasks/${first?.id}/claim`, { agent_id: 'agent' });
      List.push(listed - start);
      Claim.push(performance.now() - listed);
    }

  return (['List', 'Claim'] as const).map((label) => {
    const [small = 0, large = 0] = boards.map((board) => median(board[label]));
    return {
      label,
      riff: `100,000 tasks: ${large.toFixed(2)} ms (${(large / small).toFixed(2)}x)`,
      baseline: `1,000 tasks: ${small.toFixed(2)} ms`,
      target: { text: `at most ${FLAT}x`, met: large / small <= FLAT },
    };
  });
}

export const board: Benchmark = async function* (writer) {
  yield await withServer(DAEMON, (daemon) => withServer(BARE, (bare) => throughput(writer, daemon, bare)));
  yield* await withServer(DAEMON, (small) => withServer(DAEMON, (large) => growth(writer, [small, large])));
};
