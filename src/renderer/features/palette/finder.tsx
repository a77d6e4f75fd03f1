import { Search } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useMemo, useState } from 'react';
import { commands } from '../../../core/contract/commands.ts';
import { plural } from '../../../core/contract/format.ts';
import { useOfferedCommands } from '../../ui/shortcuts.ts';
import { useDebates } from '../sidebar/store.ts';
import { type Choice, chatChoices, commandChoices, hitChoices } from './choices.tsx';
import { type Answer, useSearch } from './use-search.ts';

const QUERY_CHARS = 1000;
/** Drawing every hit takes longer than finding them, so those below the fold wait for a pause in the typing. */
const HITS_IN_VIEW = 10;
const PAUSE_MS = 100;

function useHasLasted(answer: Answer): boolean {
  const [lasted, setLasted] = useState<Answer>();
  useEffect(() => {
    const timer = setTimeout(() => setLasted(answer), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [answer]);
  return lasted === answer;
}

function statusOf(answer: Answer, query: string, choices: number): string {
  if (!query) return 'Searches every question, turn, verdict and artifact';
  if (answer.query !== query) return 'Searching…';
  if (answer.error) return answer.error;
  if (answer.more) return `The first ${answer.hits.length} matches. Add a word to narrow them.`;
  return choices > 0 ? plural(choices, 'result') : 'Nothing found';
}

export function Finder({ onPick }: { onPick(choice: Choice): void }) {
  const id = useId();
  const [query, setQuery] = useState('');
  const [activeKey, setActiveKey] = useState<string>();
  const answer = useSearch(query);
  // So that a key does not draw the last answer's rows again.
  const hits = useMemo(() => hitChoices(answer), [answer]);
  const drawn = useHasLasted(answer) || activeKey ? undefined : HITS_IN_VIEW;
  const groups = [
    { name: 'Commands', choices: commandChoices(useOfferedCommands(), query) },
    { name: 'Chats', choices: chatChoices(useDebates(({ debates }) => debates) ?? [], query) },
    // Those of an earlier query are shown, but cannot be picked.
    { name: 'In the text', choices: hits, drawn, stale: answer.query !== query },
  ].filter(({ choices }) => choices.length > 0);
  const pickable = groups.flatMap(({ choices, stale }) => (stale ? [] : choices));
  const active = pickable.find(({ key }) => key === activeKey) ?? pickable[0];
  const activeID = active && id + pickable.indexOf(active);

  useEffect(() => {
    if (activeID) document.getElementById(activeID)?.scrollIntoView({ block: 'nearest' });
  }, [activeID]);

  function ask(text: string) {
    setQuery(text.trim());
    setActiveKey(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    // While an input method composes, these keys are its own. Safari tells that only by the key code.
    if (event.nativeEvent.isComposing || event.keyCode === 229) return event.stopPropagation();
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || !active) return;
    event.preventDefault();
    if (step === 0) onPick(active);
    else setActiveKey(pickable.at((pickable.indexOf(active) + step) % pickable.length)?.key);
  }

  return (
    <>
      <div className="palette-field row">
        <Search />
        <input
          className="grow"
          data-autofocus
          role="combobox"
          aria-label={commands.search.label}
          aria-expanded={groups.length > 0}
          aria-controls={id}
          aria-activedescendant={activeID}
          aria-autocomplete="list"
          placeholder="Search, or type a command"
          spellCheck={false}
          autoComplete="off"
          maxLength={QUERY_CHARS}
          onChange={({ target, nativeEvent }) => (nativeEvent as InputEvent).isComposing || ask(target.value)}
          onCompositionEnd={({ currentTarget }) => ask(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div
        id={id}
        className="palette-list"
        role="listbox"
        aria-label="Results"
        tabIndex={-1}
        hidden={groups.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {groups.map(({ name, choices, drawn, stale }) => (
          // biome-ignore lint/a11y/useSemanticElements: a list box holds groups, not field sets
          <div key={name} role="group" aria-label={name}>
            <div className="pick-heading" aria-hidden>
              {name}
            </div>
            {choices.slice(0, drawn).map((choice) => (
              // biome-ignore lint/a11y: the field holds the focus and takes the keys
              <div
                key={choice.key}
                id={stale ? undefined : id + pickable.indexOf(choice)}
                className="popup-item"
                role="option"
                aria-selected={choice === active}
                aria-disabled={stale}
                data-highlighted={choice === active || undefined}
                onPointerMove={() => stale || setActiveKey(choice.key)}
                onClick={() => stale || onPick(choice)}
              >
                {choice.content}
              </div>
            ))}
          </div>
        ))}
      </div>
      <div className="palette-foot row soft">
        <span className={answer.error ? 'grow warn' : 'grow'} role="status">
          {statusOf(answer, query, pickable.length)}
        </span>
        <span aria-hidden>↑↓ move · ↵ open · Esc close</span>
      </div>
    </>
  );
}
