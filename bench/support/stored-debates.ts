// Thousands of finished debates, written straight to disk.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { conversationsFolder, layout } from '../../src/core/debate/store/layout.ts';
import { recordLine } from '../../src/core/system/jsonl.ts';
import type { Writer } from './writer.ts';

const agents = ['Advocate', 'Critic'].map((name) => ({
  id: name,
  name,
  role: name,
  runtime: 'claude',
  model: 'default',
  instructions: 'Argue.',
}));

export const turnLine = (turn: number, text: string, at: string) =>
  recordLine({
    id: randomUUID(),
    turn,
    round: Math.ceil(turn / 2),
    speakerID: agents[(turn - 1) % 2]?.id,
    speakerName: agents[(turn - 1) % 2]?.name,
    text,
    attachments: [],
    startedAt: at,
    finishedAt: at,
  });

interface Shape {
  debates: number;
  turns: number;
  /** What to append to a turn's text. */
  extra?(debate: number, turn: number): string;
}

/** Each has one artifact. They are titled “Debate 0” and so on, an hour apart, the last the newest. */
export function writeDebates(home: string, writer: Writer, { debates, turns, extra }: Shape) {
  const paragraphs = Array.from({ length: 300 }, writer.reply).flatMap((reply) => reply.split('\n\n'));
  let next = 0;
  const reply = () =>
    Array.from({ length: 6 }, () => paragraphs[(++next * 7919) % paragraphs.length]).join('\n\n');
  let bytes = 0;
  const folders = Array.from({ length: debates }, (_, index) => {
    const id = randomUUID();
    const paths = layout(join(conversationsFolder(home), id));
    const createdAt = new Date(Date.UTC(2025, 0, 1, index)).toISOString();
    const texts = Array.from({ length: turns + 2 }, reply);
    bytes += Buffer.byteLength(texts.join(''));
    const [prompt, artifact = '', ...said] = texts;
    const setUp = { id, title: `Debate ${index}`, prompt, createdAt, maxRounds: turns / 2, agents };
    const lines = said.map((text, at) => turnLine(at + 1, text + (extra?.(index, at + 1) ?? ''), createdAt));
    for (const folder of [paths.files, paths.run]) mkdirSync(folder, { recursive: true });
    writeFileSync(paths.conversation, JSON.stringify({ ...setUp, status: 'idle' }));
    writeFileSync(paths.transcript, lines.join(''));
    writeFileSync(join(paths.files, 'notes.md'), artifact);
    return paths;
  });
  return { bytes, folders };
}
