import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

interface StoredDebate {
  title: string;
  roles?: (string | { name: string; emoji?: string; runtime?: string })[];
  rounds?: number;
  /** Each is an entry's own keys, spoken in round-robin order, or a raw line. */
  lines?: (Record<string, unknown> | string)[];
  files?: Record<string, string | Buffer>;
  daysAgo?: number;
}

/** Writes a conversation's folder directly, and returns it. */
export async function storeDebate(riffHome: string, debate: StoredDebate): Promise<string> {
  const { title, roles = ['Advocate', 'Critic'], rounds = 1, lines = [], files = {}, daysAgo = 0 } = debate;
  const id = title.toLowerCase().replace(/\W+/g, '-');
  const folder = join(riffHome, 'conversations', id);
  const time = Date.now() - daysAgo * 86_400_000 - 60_000;
  const agents = roles.map((role, seat) => {
    const named = typeof role === 'string' ? { name: role } : role;
    const runtime = seat % 2 ? 'codex' : 'claude';
    return {
      runtime,
      ...named,
      id: `role-${seat}`,
      role: named.name,
      model: 'default',
      instructions: 'Argue.',
    };
  });

  let spoken = 0;
  const transcript = lines.map((line, index) => {
    if (typeof line === 'string') return `${line}\n`;
    const agent = agents[spoken % agents.length];
    const round = Math.floor(spoken / agents.length) + 1;
    if (!line.speakerID && !line.error && !line.interrupted) spoken++;
    const speaker = { speakerID: agent?.id, speakerName: agent?.name, runtime: agent?.runtime, round };
    const times = { startedAt: new Date(time), finishedAt: new Date(time + 14_000) };
    const blank = { id: `entry-${index}`, turn: index + 1, text: '', attachments: [] };
    return `${JSON.stringify({ ...blank, ...speaker, ...times, ...line })}\n`;
  });

  await mkdir(join(folder, 'files'), { recursive: true });
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, 'files', name), content);
  await writeFile(join(folder, 'transcript.jsonl'), transcript.join(''));
  const conversation = { id, title, prompt: `${title}?`, maxRounds: rounds, status: 'stopped', agents };
  await writeFile(
    join(folder, 'conversation.json'),
    JSON.stringify({ ...conversation, createdAt: new Date(time) }),
  );
  return folder;
}
