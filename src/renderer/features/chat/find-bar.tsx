// The browser's own Find cannot see the rows that the virtual list has not mounted, so this searches the store.
import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { withoutMarkup } from '../../../core/contract/format.ts';
import { verdictMarkdown } from '../../../core/contract/verdict.ts';
import { Button } from '../../ui/button.tsx';
import { useCommand } from '../../ui/shortcuts.ts';
import { patternFor } from '../../ui/words.ts';
import { type JumpTarget, useJump } from './jump.ts';
import type { Debate } from './store.ts';

function placesWith(phrase: string, { conversation, entries, judge }: Debate): JumpTarget[] {
  const pattern = patternFor([phrase]);
  // A phrase can run across marks such as ** that the reader does not see. A single word seldom does.
  const holds = (text: string) =>
    pattern?.test(text) || (phrase.includes(' ') && pattern?.test(withoutMarkup(text)));
  const turns = entries.filter(({ text, stance }) => holds(text) || (stance && holds(stance.position)));
  return [
    ...(holds(conversation.prompt) ? (['question'] as const) : []),
    ...turns.map(({ turn }) => ({ turn })),
    ...(judge.verdict && holds(verdictMarkdown(judge.verdict)) ? (['verdict'] as const) : []),
  ];
}

export function FindBar({ debate, onClear }: { debate: Debate; onClear(): void }) {
  const [found, setFound] = useState<{ phrase: string; at: number; count: number }>();
  const field = useRef<HTMLInputElement>(null);
  useCommand('find', () => {
    flushSync(() => setFound((current) => current ?? { phrase: '', at: 0, count: 0 }));
    field.current?.focus();
    field.current?.select();
  });
  const lookAgain = useEffectEvent(() => found?.phrase && show(found.phrase, 0));
  useEffect(() => void (debate.partial || lookAgain()), [debate.partial]);
  if (!found) return null;

  function show(phrase: string, wanted: number) {
    const places = debate.partial ? [] : placesWith(phrase, debate);
    const at = places.length ? (wanted + places.length) % places.length : 0;
    const target = places[at];
    setFound({ phrase, at, count: places.length });
    if (target) useJump.setState({ jump: { id: debate.id, target, phrases: [phrase] } });
    else onClear();
  }
  const step = (by: number) => show(found.phrase, found.at + by);

  function close() {
    field.current?.closest('.transcript')?.querySelector('section')?.focus({ preventScroll: true });
    setFound(undefined);
    onClear();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') step(event.shiftKey ? -1 : 1);
    if (event.key === 'Escape') close();
  }

  return (
    <search className="find-bar card row">
      <input
        ref={field}
        aria-label="Find in this chat"
        placeholder="Find in this chat"
        value={found.phrase}
        onChange={(event) => show(event.target.value, 0)}
        onKeyDown={onKeyDown}
      />
      <span className="soft" role="status">
        {found.phrase.trim() &&
          !debate.partial &&
          (found.count ? `${found.at + 1} of ${found.count}` : 'No match')}
      </span>
      <Button look="quiet" icon={ChevronUp} label="Previous match" onClick={() => step(-1)} />
      <Button look="quiet" icon={ChevronDown} label="Next match" onClick={() => step(1)} />
      <Button look="quiet" icon={X} label="Close Find" onClick={close} />
    </search>
  );
}
