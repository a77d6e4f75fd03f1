// Wording that the window and the terminal share.
import type { DebateState } from './debate-view.ts';
import type { ToolUse, Usage } from './entry.ts';
import { failureLabels } from './failure-kinds.ts';

/** The first use of Intl costs a short command a third of its time, so small counts do without. */
export const plural = (count: number, noun: string) =>
  `${count < 1000 ? count : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const baseName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** The start of a text on one line, cut at a word where there is one. */
export function firstWords(text: string, length: number): string {
  const line = text
    .trimStart()
    .slice(0, length * 8)
    .replace(/\s+/g, ' ')
    .trim();
  const characters = [...line];
  if (characters.length <= length) return line;
  return `${characters
    .slice(0, length)
    .join('')
    .replace(/[,;:]? \S{0,20}$/, '')}…`;
}

/** Markdown's commonest marks taken out, for a title or a preview. */
export const withoutMarkup = (text: string) =>
  text
    .replace(/^[ \t]*(#{1,6}|>|[-*+]) +/gm, '')
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|`+/g, '')
    .replace(/(?<!\S)\*(\p{L}[^*\n]*)(?<![\s/])\*(?!\w)/gu, '$1');

/** The first question in a prompt's opening line, or else its first sentence. */
export function deriveTitle(prompt: string): string {
  const [line = ''] = withoutMarkup(prompt.trimStart().slice(0, 2000))
    .trimStart()
    .split(/[\r\n]/);
  const sentences = line.split(/(?<=[.?!])\s+(?=\p{Lu})|(?<=[。？！])/u);
  const sentence = sentences.find((text) => /[?？]$/.test(text.trim())) ?? sentences[0] ?? '';
  return firstWords(sentence.replace(/\.$/, ''), 70) || 'Untitled Riff';
}

export function formatTokens(tokens: number): string {
  const compact = new Intl.NumberFormat('en', { notation: 'compact' }).format(tokens);
  return `${compact.replace('K', 'k')} tokens`;
}

export const formatCost = (usd: number) => (usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`);

export function formatUsage(usage: Usage): string {
  const tokens = formatTokens(usage.inputTokens + usage.outputTokens);
  return usage.costUSD === undefined ? tokens : `${tokens} · ${formatCost(usage.costUSD)}`;
}

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

/** A time of day, with the date when it is not today. */
export function formatClock(iso: string, now = new Date()): string {
  const date = new Date(iso);
  const day = date.toDateString() === now.toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(undefined, { ...day, hour: 'numeric', minute: '2-digit' });
}

export function describeTool({ kind, target, status }: ToolUse): string {
  const [doing, done, action, object] = {
    read: ['Reading', 'Read', 'read', baseName(target)],
    write: ['Writing', 'Wrote', 'write', baseName(target)],
    list: ['Listing', 'Listed', 'list', firstWords(target, 60)],
    search: ['Searching for', 'Searched for', 'search for', `“${firstWords(target, 60)}”`],
    web: ['Looking up', 'Looked up', 'look up', `“${firstWords(target, 60)}”`],
    run: ['Running', 'Ran', 'run', firstWords(target, 100)],
    other: ['Using', 'Used', 'use', firstWords(target, 60)],
  }[kind];
  return `${{ running: doing, done, failed: `Could not ${action}` }[status]} ${object}`;
}

export function describeState(state: DebateState): string {
  const round = `round ${state.round} of ${state.rounds}`;
  switch (state.phase) {
    case 'ready':
      return 'Not started';
    case 'running':
      return `Round ${state.round} of ${state.rounds}`;
    case 'stopped':
      return `Stopped in ${round}`;
    case 'finished':
      return state.settled ? `Settled after ${round}` : `Finished after ${plural(state.round, 'round')}`;
    case 'paused': {
      const { kind, resetsAt } = state.failure;
      return `Paused · ${resetsAt ? `usage limit resets ${formatClock(resetsAt)}` : failureLabels[kind]}`;
    }
  }
}
