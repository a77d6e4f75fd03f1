// What the palette lists for a query, and what picking each line does.
import { FileText, MessageCircleQuestion, MessageSquare, MessagesSquare, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CommandID, commandIDs, commands } from '../../../core/contract/commands.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { baseName } from '../../../core/contract/format.ts';
import type { SearchHit } from '../../../core/contract/library.ts';
import { shortcutOf } from '../../ui/shortcuts.ts';
import { patternFor } from '../../ui/words.ts';
import { showArtifact } from '../artifacts/store.ts';
import { jumpTo } from '../chat/jump.ts';
import { secondLine } from '../sidebar/debate-item.tsx';
import { selectDebate } from '../sidebar/store.ts';
import type { Answer } from './use-search.ts';

const MOST_CHATS = 6;

export interface Choice {
  key: string;
  content: ReactNode;
  run(): void;
}

const wordsOf = (query: string) => query.split(/\s+/);

function holdsAll(words: string[]): (text: string) => boolean {
  const patterns = words.map((word) => patternFor([word]));
  return (text) => patterns.every((pattern) => pattern?.test(text) ?? true);
}

/** Each typed word must begin a word of the label, so that a search seldom lands on a command by chance. */
export function commandChoices(offered: Partial<Record<CommandID, () => void>>, query: string): Choice[] {
  const matches = holdsAll(wordsOf(query).map((word) => ` ${word}`));
  return commandIDs.flatMap((id) => {
    const [run, { label }] = [offered[id], commands[id]];
    if (!run || id === 'search' || !matches(` ${label}`)) return [];
    const content = (
      <>
        <span className="grow cut">{label}</span>
        <kbd className="soft">{shortcutOf(id)}</kbd>
      </>
    );
    return [{ key: `command ${id}`, content, run }];
  });
}

export function chatChoices(debates: DebateSummary[], query: string): Choice[] {
  const matches = holdsAll(wordsOf(query));
  return debates
    .filter(({ title }) => matches(title))
    .slice(0, MOST_CHATS)
    .map((debate) => ({
      key: `chat ${debate.id}`,
      content: (
        <>
          <MessagesSquare />
          <span className="grow cut">{debate.title}</span>
          <span className="soft cut palette-aside">{secondLine(debate)}</span>
        </>
      ),
      run: () => selectDebate(debate.id),
    }));
}

const hitIcons = { question: MessageCircleQuestion, turn: MessageSquare, verdict: Scale, artifact: FileText };

function placeOf({ kind, turn, speakerName, path = '' }: SearchHit): string {
  if (kind === 'turn') return `${speakerName} · turn ${turn}`;
  return { question: 'Question', verdict: 'Verdict', artifact: baseName(path) }[kind];
}

function openHit({ id, kind, turn, path, snippet }: SearchHit, query: string): void {
  selectDebate(id);
  // The match as it is written too, since the query may differ from it in accents.
  if (kind !== 'artifact') jumpTo(id, kind === 'turn' ? { turn } : kind, `${snippet.match} ${query}`);
  else if (path) showArtifact(id, path);
}

export const hitChoices = ({ hits, query }: Answer): Choice[] =>
  hits.map((hit, index) => {
    const Icon = hitIcons[hit.kind];
    const content = (
      <>
        <Icon />
        <div className="grow">
          <div className="cut" dir="auto">
            {hit.snippet.before}
            <mark>{hit.snippet.match}</mark>
            {hit.snippet.after}
          </div>
          <div className="soft cut">
            <bdi>{placeOf(hit)}</bdi> · <bdi>{hit.title}</bdi>
          </div>
        </div>
      </>
    );
    return { key: `hit ${index}`, content, run: () => openHit(hit, query) };
  });
