// What is stored, as the hosts show it.

import { stat } from 'node:fs/promises';
import { isDemo } from '../contract/conversation.ts';
import type { DebateSummary } from '../contract/debate-list.ts';
import type { DebateHead } from '../contract/debate-view.ts';
import { isComplete, totalUsage } from '../contract/entry.ts';
import { messageOf } from '../contract/errors.ts';
import { firstWords, withoutMarkup } from '../contract/format.ts';
import { isSpeech } from './memory.ts';
import { currentVerdict, latestVerdict, stateOf } from './progress.ts';
import { holdsConversation, type Place } from './store/catalog.ts';
import { DebateReader, type StoredDebate } from './store/debate-reader.ts';
import { supportPaths } from './support-folders.ts';

export function judgeOf(
  { judgings, judgeWait }: Pick<StoredDebate, 'judgings' | 'judgeWait'>,
  working: boolean,
): DebateHead['judge'] {
  const last = judgings.at(-1);
  const failed = !working && last?.failure ? { runtime: last.runtime, failure: last.failure } : undefined;
  return { working, wait: judgeWait, verdict: latestVerdict(judgings), failed, usage: totalUsage(judgings) };
}

export function headOf(debate: StoredDebate): DebateHead {
  const { conversation, folder, entries, flags } = debate;
  return {
    conversation,
    folder,
    supportPaths: supportPaths(conversation),
    state: stateOf(debate, debate.running),
    problems: debate.problems,
    queued: debate.queued.filter(({ id }) => !entries.some((entry) => entry.id === id)),
    pausing: flags.includes('pause') || flags.includes('verdict'),
    judge: judgeOf(debate, flags.includes('judging')),
  };
}

const later = (a: string, b: string) => (Date.parse(b) > Date.parse(a) ? b : a);

function summaryOf({ id, folder }: Place, debate: StoredDebate): DebateSummary {
  const { conversation, entries } = debate;
  const state = stateOf(debate, debate.running);
  const latest = entries.findLast(isSpeech)?.text || conversation.prompt;
  return {
    id,
    folder,
    title: conversation.title,
    updatedAt: [entries.at(-1)?.finishedAt ?? '', debate.judgings.at(-1)?.finishedAt ?? ''].reduce(
      later,
      conversation.createdAt,
    ),
    readable: true,
    state,
    speakerNames: conversation.agents
      .filter((agent) => state.speakerIDs.includes(agent.id))
      .map(({ name }) => name),
    preview: firstWords(withoutMarkup(latest.slice(0, 1000)), 120),
    decision: currentVerdict(debate)?.decision,
    judging: debate.flags.includes('judging'),
    turns: entries.filter(isComplete).length,
    demo: isDemo(conversation),
  };
}

/** A conversation that cannot be read is listed with the reason. A folder that holds none is not listed. */
export async function summarise(place: Place, reader = new DebateReader(place.folder)) {
  try {
    return summaryOf(place, await reader.read());
  } catch (error) {
    const stats = holdsConversation(place.folder) && (await stat(place.folder).catch(() => undefined));
    if (!stats) return undefined;
    const updatedAt = stats.mtime.toISOString();
    return {
      ...place,
      title: place.id,
      updatedAt,
      readable: false,
      problem: messageOf(error),
    } satisfies DebateSummary;
  }
}
