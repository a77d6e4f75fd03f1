import { type KeyboardEvent, useId, useRef, useState } from 'react';
import { messageOf } from '../../../core/contract/errors.ts';
import { addressees } from '../../../core/contract/message.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { useCommand } from '../../ui/shortcuts.ts';
import type { Debate } from '../chat/store.ts';
import { seatColour } from '../roles/face.tsx';
import { setDraft, useDrafts } from './drafts.ts';
import './composer.css';

/** What sending will do, since some sends spend a whole round. */
function outlook({ state, conversation }: Debate, text: string): string {
  const [asked] = addressees(text, conversation.agents);
  if (state.phase === 'finished')
    return asked ? `Only ${asked.name} answers.` : 'This starts one more round.';
  if (state.phase === 'running')
    return asked ? `${asked.name} answers after this turn.` : 'Every role gets it, from the next turn.';
  return `It waits until you ${state.phase === 'ready' ? 'start' : 'resume'} the debate.`;
}

export function Composer({ debate }: { debate: Debate }) {
  const { id, conversation, state } = debate;
  const text = useDrafts((drafts) => drafts[id] ?? '');
  const [error, setError] = useState<string>();
  const field = useRef<HTMLTextAreaElement>(null);
  const errorID = useId();
  const empty = !text.trim();
  const typed = /^@([^\n]*)$/.exec(text)?.[1]?.toLowerCase();
  const mentions = conversation.agents.filter(
    ({ name }) => typed !== undefined && name.toLowerCase().startsWith(typed),
  );
  useCommand('message', () => field.current?.focus());

  function write(next: string) {
    setDraft(id, next);
    setError(undefined);
    field.current?.focus();
  }

  async function send(interrupt: boolean) {
    if (empty) return;
    write('');
    try {
      await api.debates.say({ id, text, interrupt });
    } catch (refusal) {
      // A conflict or a missing CLI may come after the message is safely queued.
      if (!messageOf(refusal).startsWith('Your message is queued'))
        setDraft(id, text + (useDrafts.getState()[id] ?? ''));
      setError(messageOf(refusal));
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.shiftKey || event.nativeEvent.isComposing) return;
    const [mention] = mentions;
    if (event.key !== 'Enter' && !(event.key === 'Tab' && mention)) return;
    event.preventDefault();
    if (mention) write(`@${mention.name} `);
    else void send(state.phase === 'running' && (event.metaKey || event.ctrlKey));
  }

  return (
    <div className="composer column stack">
      {mentions.length > 0 && (
        <div className="row wrap">
          {mentions.map((agent) => (
            <button
              key={agent.id}
              type="button"
              className="chip role-name"
              style={seatColour(conversation.agents.indexOf(agent))}
              onClick={() => write(`@${agent.name} `)}
            >
              @{agent.name}
            </button>
          ))}
        </div>
      )}
      <div className="composer-box row">
        <textarea
          ref={field}
          className="grow"
          rows={1}
          aria-label="Message"
          placeholder="Add a point, or @ one role…"
          value={text}
          onChange={(event) => write(event.target.value)}
          onKeyDown={onKeyDown}
          {...describedByError(errorID, error)}
        />
        {state.phase === 'running' && (
          <Button disabled={empty} onClick={() => send(true)}>
            Interrupt and send
          </Button>
        )}
        <Button look="primary" disabled={empty} onClick={() => send(false)}>
          Send
        </Button>
      </div>
      <FieldError id={errorID} error={error} />
      {!error && !empty && <p className="soft outlook">{outlook(debate, text)}</p>}
    </div>
  );
}
