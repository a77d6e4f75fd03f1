// Search over 100,000 turns, against `grep -ri` over the same files.
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { execa } from 'execa';
import { SearchIndex } from '../src/core/debate/search/search-index.ts';
import { conversationsFolder, layout } from '../src/core/debate/store/layout.ts';
import { riffHome } from '../src/core/system/home.ts';
import { recordLine } from '../src/core/system/jsonl.ts';
import { createWorld } from '../tests/support/cli-world.ts';
import { type Benchmark, median, ms } from './support/benchmark.ts';
import { riff } from './support/riff.ts';
import type { Writer } from './support/writer.ts';

const DEBATES = 2500;
const TURNS = 40;
const RARE_IN = 5;
const RUNS = 5;
const INDEXED_RUNS = 21;
const TARGET = 10;
const WORST_CASE = 'words apart';

/** With the hits that each must give, of at most 50. */
const queries: [string, string, number][] = [
  ['common word', 'Latency', 50],
  ['rare word', 'Zookeeper', RARE_IN],
  ['absent word', 'Kubernetes', 0],
  // Made of two words that are in nearly every turn.
  ['absent compound', 'Rollbacklog', 0],
  // The worst case, which has no target: both words are in every debate but in no one turn, so all text is read.
  [WORST_CASE, 'Alpha Omega', 0],
];

const turnLine = (turn: number, text: string, at: string) =>
  recordLine({
    id: randomUUID(),
    turn,
    round: turn,
    speakerID: 'a',
    speakerName: 'A',
    text,
    attachments: [],
    startedAt: at,
    finishedAt: at,
  });

function writeDebates(home: string, writer: Writer) {
  const paragraphs = Array.from({ length: 300 }, writer.reply).flatMap((reply) => reply.split('\n\n'));
  let next = 0;
  const reply = () =>
    Array.from({ length: 6 }, () => paragraphs[(++next * 7919) % paragraphs.length]).join('\n\n');
  let bytes = 0;
  const folders = Array.from({ length: DEBATES }, (_, index) => {
    const id = randomUUID();
    const paths = layout(join(conversationsFolder(home), id));
    const createdAt = new Date(Date.UTC(2026, 0, 1, index)).toISOString();
    const texts = Array.from({ length: TURNS + 2 }, reply);
    bytes += Buffer.byteLength(texts.join(''));
    const [prompt, artifact = '', ...turns] = texts;
    turns[0] += ' Alpha';
    turns[1] += ' Omega';
    if (index % (DEBATES / RARE_IN) === 0) turns[7] += ' Ask ZooKeeper.';
    mkdirSync(paths.files, { recursive: true });
    writeFileSync(
      paths.conversation,
      JSON.stringify({
        id,
        title: `Debate ${index}`,
        prompt,
        createdAt,
        maxRounds: TURNS,
        status: 'idle',
        agents: [],
      }),
    );
    writeFileSync(paths.transcript, turns.map((text, turn) => turnLine(turn + 1, text, createdAt)).join(''));
    writeFileSync(join(paths.files, 'notes.md'), artifact);
    return paths;
  });
  return { bytes, transcript: folders[0]?.transcript ?? '' };
}

async function timed(hits: number | undefined, task: () => Promise<number>, runs = RUNS): Promise<number> {
  const samples = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    const found = await task();
    samples.push(performance.now() - start);
    if (hits !== undefined && found !== hits)
      throw new Error(`Expected ${hits} hits, but there were ${found}.`);
  }
  return median(samples);
}

function memoryInUse(): number {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export const search: Benchmark = async function* (writer) {
  const world = await createWorld();
  const home = riffHome(world.env);
  const index = new SearchIndex(home);
  try {
    const { bytes, transcript } = writeDebates(home, writer);
    const indexed = (word: string) => async () => (await index.search(word)).hits.length;
    // Counting keeps grep from printing 100,000 lines; sent to /dev/null, it would stop at the first match.
    const grep = (word: string) =>
      timed(undefined, async () => {
        const { stdout } = await execa('grep', ['-ric', word, home], {
          env: { LC_ALL: 'C.UTF-8' },
          reject: false,
        });
        if (!stdout) throw new Error('grep did not run.');
        return 0;
      });

    const before = memoryInUse();
    const delay = monitorEventLoopDelay();
    delay.enable();
    const first = await timed(0, indexed('Kubernetes'), 1);
    delay.disable();
    const size = memoryInUse() - before;
    yield { label: 'first search', riff: ms(first), baseline: `longest stall: ${ms(delay.max / 1e6)}` };
    yield {
      label: 'index memory',
      riff: `${(size / bytes).toFixed(2)}x the text`,
      baseline: `text: ${(bytes / 1e6).toFixed(0)} MB`,
    };

    let added = 0;
    const afterWrite = () => {
      appendFileSync(transcript, turnLine(TURNS + ++added, `Etcd${added}.`, new Date().toISOString()));
      return indexed(`Etcd${added}.`)();
    };
    const rows = [
      ...queries.map(([label, word, hits]) => ({ label, word, hits, query: indexed(word) })),
      { label: 'after a write', word: 'Etcd1.', hits: 1, query: afterWrite },
    ];
    for (const { label, word, hits, query } of rows) {
      const warm = await timed(hits, query, INDEXED_RUNS);
      const base = await grep(word);
      const baseline = `grep -ri: ${ms(base)}`;
      yield {
        label,
        riff: `${ms(warm)} (${(base / warm).toFixed(0)}x faster)`,
        baseline,
        target: label === WORST_CASE ? undefined : { text: `${TARGET}x`, met: base / warm >= TARGET },
      };
      const once = await timed(
        hits,
        async () => JSON.parse((await riff(world, ['debate', 'search', word, '--json'])).stdout).length,
        3,
      );
      yield {
        label: '  from the CLI',
        riff: `${ms(once)} (${(once / base).toFixed(1)}x the baseline)`,
        baseline,
      };
    }
  } finally {
    await index.release();
    await world.close();
  }
};
