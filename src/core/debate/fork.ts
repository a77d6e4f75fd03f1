import { randomUUID } from 'node:crypto';
import { constants, copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Conversation } from '../contract/conversation.ts';
import type { DebateView } from '../contract/debate-view.ts';
import { RiffError } from '../contract/errors.ts';
import { firstWords } from '../contract/format.ts';
import { limits } from '../contract/limits.ts';
import { toStoredDate } from '../contract/stored.ts';
import { PRIVATE_FOLDER } from '../system/files.ts';
import { recordLine } from '../system/jsonl.ts';
import { layout } from './store/layout.ts';

/** A new conversation with the turns up to `turn`, and the function that fills its folder. Turn 0 is the set-up alone. */
export function planFork(id: string, parent: DebateView, turn: number) {
  if (turn !== 0 && !parent.entries.some((entry) => entry.turn === turn)) {
    throw new RiffError(
      'INVALID',
      `There is no turn ${turn}. The last one is ${parent.entries.at(-1)?.turn ?? 0}.`,
    );
  }
  const { minRounds, basePrompt, ...setup } = parent.conversation;
  const conversation: Conversation = {
    ...setup,
    id: randomUUID(),
    title: `${firstWords(setup.title, limits.titleChars / 2 - 20)} (fork)`,
    createdAt: toStoredDate(new Date()),
    status: 'idle',
    basePrompt: turn ? basePrompt : undefined,
    forkedFrom: { id, turn },
  };
  // The parent's sessions know the later turns, and the parent paid for the earlier ones.
  const entries = parent.entries
    .filter((entry) => entry.turn <= turn)
    .map(({ sessionID, context, usage, ...entry }) => entry);
  const later = new Set(
    parent.entries.flatMap((entry) => (entry.turn > turn ? entry.attachments : [])).map(({ path }) => path),
  );

  async function fill(folder: string): Promise<void> {
    await writeFile(layout(folder).transcript, entries.map(recordLine).join(''));
    for (const { path } of parent.artifacts.filter((artifact) => turn > 0 && !later.has(artifact.path))) {
      await mkdir(dirname(join(folder, path)), { recursive: true, mode: PRIVATE_FOLDER });
      await copyFile(join(parent.folder, path), join(folder, path), constants.COPYFILE_FICLONE);
    }
  }
  return { conversation, fill };
}
