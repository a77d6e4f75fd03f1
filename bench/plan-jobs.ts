// Six independent tasks with two-second agents: three at a time, against one at a time.
import { execa } from 'execa';
import { buildScript, createBuildWorld, review, taskOf, writes } from '../tests/support/build-world.ts';
import { builtCli } from '../tests/support/ui-server.ts';
import { type Benchmark, ms } from './support/benchmark.ts';

const AGENT_MS = 2000;
const TARGET = 2;

export const planJobs: Benchmark = async function* (writer) {
  const tasks = [1, 2, 3, 4, 5, 6].map((n) => ({
    id: `t0${n}`,
    title: `Task ${n}`,
    description: writer.question(),
    acceptanceCriteria: ['Done'],
  }));
  const script = buildScript({
    worker: (request) => ({
      ...writes(request, { [`${taskOf(request)}.md`]: writer.reply() }),
      waitMs: AGENT_MS / 2,
    }),
    reviewer: (request) => ({ ...review(request), waitMs: AGENT_MS }),
  });

  async function time(jobs: number) {
    const world = await createBuildWorld({ script });
    try {
      world.write(
        '.riff/plans/bench1-six/plan.json',
        JSON.stringify({ id: 'bench1', name: 'six', createdAt: '', status: 'not_started', tasks }),
      );
      const args = [builtCli, 'plan', 'run', 'six', '--yes', '--check', 'true', '--jobs', String(jobs)];
      const { durationMs } = await execa(process.execPath, args, {
        env: world.env,
        extendEnv: false,
        cwd: world.repo,
      });
      if (world.git('rev-list', '--count', 'main..riff/six') !== '6')
        throw new Error('Expected six commits.');
      return durationMs;
    } finally {
      await world.close();
    }
  }

  const [together, alone] = [await time(3), await time(1)];
  yield {
    label: '--jobs 3',
    riff: `${ms(together)} (${(alone / together).toFixed(1)}x sooner)`,
    baseline: `one at a time: ${ms(alone)}`,
    target: { text: `${TARGET}x`, met: alone / together >= TARGET },
  };
};
