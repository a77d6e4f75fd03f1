// How a long debate reaches a subscriber: its last rounds at once, and then all of it in pages.
import { stat } from 'node:fs/promises';
import { setImmediate as nextTurnOfLoop } from 'node:timers/promises';
import type { DebateMessage, DebateView } from '../../contract/debate-view.ts';
import { type Entry, isComplete } from '../../contract/entry.ts';
import { listArtifacts } from '../store/artifacts.ts';
import { DebateReader } from '../store/debate-reader.ts';
import { layout, TRANSCRIPT_FILE } from '../store/layout.ts';
import { headOf } from '../view.ts';

/** `turns` fill a tall window even at one line each. */
const PREVIEW = { bytes: 96_000, turns: 24 };
const PAGE_CHARS = 200_000;
/** About what an entry weighs without its text. */
const ENTRY_CHARS = 500;

/** The first round among them may have begun earlier. */
function wholeRounds(entries: Entry[]): Entry[] {
  const cut = entries.find(({ round }) => round > 0)?.round ?? 0;
  const start = entries.findIndex(({ round }) => round > cut);
  return start < 0 ? [] : entries.slice(start);
}

/**
 * Whole rounds in which every role has spoken settle where a debate stands, since earlier messages are then answered.
 * There is none where the transcript is short, or where what is shown would need the rest of it.
 */
export async function previewOf(folder: string, least = PREVIEW): Promise<DebateView | undefined> {
  const { size } = await stat(layout(folder).transcript);
  for (let { bytes } = least; bytes * 4 <= size; bytes *= 4) {
    const [tail, artifacts] = await Promise.all([
      new DebateReader(folder, { fromByte: size - bytes }).read(),
      listArtifacts(folder),
    ]);
    // The first line was cut. Any other is shown with its number, which only the whole file gives.
    if (tail.problems.some(({ file, line }) => file === TRANSCRIPT_FILE && line !== 1)) return undefined;
    const entries = wholeRounds(tail.entries);
    const heard = new Set(entries.filter(isComplete).map(({ speakerID }) => speakerID));
    if (entries.length < least.turns || !tail.conversation.agents.every(({ id }) => heard.has(id))) continue;

    const head = headOf({ ...tail, entries, problems: [] });
    const mayBeOverBudget = tail.conversation.budget && ['stopped', 'paused'].includes(head.state.phase);
    return mayBeOverBudget ? undefined : { ...head, entries, live: tail.live, artifacts };
  }
  return undefined;
}

/** A snapshot, after as many pages as its entries need. Other work gets its turn between them. */
export async function* inPages(view: DebateView, pageChars = PAGE_CHARS): AsyncGenerator<DebateMessage> {
  const { entries } = view;
  let [from, chars] = [0, 0];
  for (const [index, { text }] of entries.entries()) {
    if (chars >= pageChars) {
      yield { type: 'page', from, entries: entries.slice(from, index) };
      await nextTurnOfLoop();
      [from, chars] = [index, 0];
    }
    chars += ENTRY_CHARS + text.length;
  }
  yield { type: 'snapshot', from, view: { ...view, entries: entries.slice(from) } };
}
