import { createInterface } from 'node:readline/promises';

/** No, unless someone at a terminal says yes. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const closed = new Promise<string>((resolve) => reader.once('close', () => resolve('')));
  const answer = await Promise.race([reader.question(`${question} [y/N] `).catch(() => ''), closed]);
  reader.close();
  return /^y(es)?$/i.test(answer.trim());
}
