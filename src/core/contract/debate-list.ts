import type { DebateState } from './debate-view.ts';

export type DebateSummary = {
  /** Unique among the listed debates, even where a folder was copied. Every call takes this id. */
  id: string;
  title: string;
  folder: string;
  updatedAt: string;
} & (
  | {
      readable: true;
      state: DebateState;
      /** Names of the roles in `state.speakerIDs`. */
      speakerNames: string[];
      /** One line of plain text: the start of the latest reply, or of the prompt. */
      preview: string;
      /** The verdict's decision, unless a round has followed it. */
      decision?: string;
      judging: boolean;
      turns: number;
      demo: boolean;
    }
  | { readable: false; problem: string }
);

export type DebateListMessage =
  /** Part of a long list, ahead of its snapshot. */
  | { type: 'some'; debates: DebateSummary[] }
  | { type: 'snapshot'; debates: DebateSummary[] }
  | { type: 'upsert'; debate: DebateSummary }
  | { type: 'remove'; id: string };

export const byLastActivity = (a: DebateSummary, b: DebateSummary) =>
  Date.parse(b.updatedAt) - Date.parse(a.updatedAt) || (a.id < b.id ? -1 : 1);

function merge(debates: DebateSummary[], news: DebateSummary[]): DebateSummary[] {
  const replaced = new Set(news.map(({ id }) => id));
  return [...debates.filter(({ id }) => !replaced.has(id)), ...news].sort(byLastActivity);
}

export function applyListMessage(debates: DebateSummary[], message: DebateListMessage): DebateSummary[] {
  switch (message.type) {
    case 'snapshot':
      return message.debates;
    case 'some':
      return merge(debates, message.debates);
    case 'upsert':
      return merge(debates, [message.debate]);
    case 'remove':
      return debates.filter(({ id }) => id !== message.id);
  }
}
