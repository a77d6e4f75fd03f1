// How long `riff debate list` takes, against Node doing nothing.
import { type Benchmark, median, ms } from './support/benchmark.ts';
import { inWorld, newDebate, node, riff } from './support/riff.ts';

const DEBATES = 10;
const RUNS = 21;

export const startUp: Benchmark = async function* (writer) {
  yield await inWorld(writer, async (world) => {
    for (let made = 0; made < DEBATES; made++) await newDebate(world, writer.question(), ['claude'], 6);
    const listed = JSON.parse((await riff(world, ['debate', 'list', '--json'])).stdout);
    if (listed.length !== DEBATES)
      throw new Error(`Expected ${DEBATES} debates, but ${listed.length} were listed.`);

    const list: number[] = [];
    const bare: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      list.push((await riff(world, ['debate', 'list'])).durationMs);
      bare.push((await node(world, ['-e', '0'])).durationMs);
    }
    return {
      label: 'riff debate list',
      riff: `${ms(median(list))} (${(median(list) / median(bare)).toFixed(1)}x the baseline)`,
      baseline: `node -e 0: ${ms(median(bare))}`,
    };
  });
};
