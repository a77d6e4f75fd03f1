// Seeded text in the shape of a debate: prose, lists, tables and code.
import { createHash } from 'node:crypto';

const words =
  `the a of to and that is not with under when each every because queue index cache retry lock replica
  migration latency schema worker budget rollback contention throughput invariant snapshot timeout tenant backlog
  holds breaks costs needs drops scales blocks hides measures doubles cheaper safer stale durable naïve`.split(
    /\s+/,
  );

export type Writer = ReturnType<typeof createWriter>;

export function createWriter(seed: string) {
  let draws = 0;
  const between = (low: number, high: number) =>
    low + (createHash('sha256').update(`${seed}:${draws++}`).digest().readUInt32BE() % (high - low + 1));
  const some = (low: number, high: number, make: () => string) =>
    Array.from({ length: between(low, high) }, make);
  const word = () => words[between(0, words.length - 1)] ?? '';
  const marked = () => [`**${word()}**`, `\`${word()}()\``, `*${word()}*`][between(0, 24)] ?? word();

  const sentence = () => `The ${some(7, 20, marked).join(' ')}.`;
  const paragraph = () => some(2, 4, sentence).join(' ');
  const row = () => `| ${word()} | ${between(1, 900)} ms | ${word()} ${word()} |`;
  const statement = () => `const ${word()} = await ${word()}.get('${word()}', { limit: ${between(1, 99)} });`;
  const details = [
    () => some(3, 5, () => `- ${sentence()}`).join('\n'),
    () => ['| Option | p99 | Risk |', '| --- | --- | --- |', ...some(3, 6, row)].join('\n'),
    () => ['```ts', ...some(4, 10, statement), '```'].join('\n'),
  ];

  /** About 2 kB. Every one has a list, a table and code. */
  const reply = () =>
    [
      `## On ${word()} and ${word()}`,
      ...details.flatMap((detail) => [paragraph(), detail()]),
      paragraph(),
    ].join('\n\n');

  return {
    reply,
    sentence,
    code: (lines: number) => some(lines, lines, () => `${statement()}\n`).join(''),
    csv: (rows: number) => some(rows, rows, () => `${word()},${between(1, 900)},"${sentence()}"\n`).join(''),
    question: () => `Should the ${word()} own the ${word()}?\n\n${some(3, 4, paragraph).join('\n\n')}`,
  };
}
