// What is stored, as the hosts show it.
import { stat } from 'node:fs/promises';
import { isDemo } from '../contract/conversation.ts';
import { byLastActivity, type DebateSummary } from '../contract/debate-list.ts';
import type { DebateHead } from '../contract/debate-view.ts';
import { fillsTurn } from '../contract/entry.ts';
import { messageOf } from '../contract/errors.ts';
import { firstWords, withoutMarkup } from '../contract/format.ts';
import { mapInBatches } from '../system/serial.ts';
import { isSpeech } from './memory.ts';
import { stateOf } from './progress.ts';
import { holdsConversation, listPlaces, type Place } from './store/catalog.ts';
import { DebateReader, type StoredDebate } from './store/debate-reader.ts';
import { supportPaths } from './support-folders.ts';

export const headOf = ({ conversation, folder, entries, running, problems }: StoredDebate): DebateHead => ({
  conversation,
  folder,
  supportPaths: supportPaths(conversation),
  state: stateOf(conversation, entries, running),
  problems,
});

function summaryOf({ id, folder }: Place, { conversation, entries, running }: StoredDebate): DebateSummary {
  const state = stateOf(conversation, entries, running);
  const latest = entries.findLast(isSpeech)?.text || conversation.prompt;
  return {
    id,
    folder,
    title: conversation.title,
    updatedAt: entries.at(-1)?.finishedAt ?? conversation.createdAt,
    readable: true,
    state,
    speakerNames: conversation.agents
      .filter((agent) => state.speakerIDs.includes(agent.id))
      .map(({ name }) => name),
    preview: firstWords(withoutMarkup(latest.slice(0, 1000)), 120),
    turns: entries.filter(fillsTurn).length,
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

export async function listDebates(home: string): Promise<DebateSummary[]> {
  const summaries = await mapInBatches(await listPlaces(home), (place) => summarise(place));
  return summaries.filter((summary) => summary !== undefined).sort(byLastActivity);
}
