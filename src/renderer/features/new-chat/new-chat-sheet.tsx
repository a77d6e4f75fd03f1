import { Plus } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { commands } from '../../../core/contract/commands.ts';
import { deriveTitle, plural } from '../../../core/contract/format.ts';
import { Button } from '../../ui/button.tsx';
import { Toggle } from '../../ui/inputs.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { isPressOf, shortcutOf } from '../../ui/shortcuts.ts';
import { Billing } from '../runtimes/runtime-status.tsx';
import { Folders } from './folders.tsx';
import { RoleList } from './role-list.tsx';
import { closeNewChat, edit, newSeat, submit, useNewChat } from './store.ts';
import './new-chat.css';

function Form() {
  const draft = useNewChat();
  const { prompt, roles, errors, busy } = draft;
  const form = useRef<HTMLFormElement>(null);
  const turns = Number(draft.rounds) * roles.length;

  useEffect(() => {
    if (busy) return;
    form.current?.querySelector('.field-error')?.scrollIntoView({ block: 'nearest' });
    form.current?.querySelector<HTMLElement>('.field[aria-invalid="true"]')?.focus();
  }, [busy]);

  const field = (name: 'prompt' | 'title' | 'rounds') => ({
    id: `new-${name}`,
    className: 'field',
    value: draft[name],
    onChange: (event: { target: { value: string } }) => edit({ [name]: event.target.value }),
    ...describedByError(`new-${name}-error`, errors[name]),
  });

  function addRole() {
    flushSync(() => edit({ roles: [...roles, newSeat(roles.length)] }));
    form.current?.querySelector<HTMLElement>('.role-editor:last-of-type input')?.focus();
  }

  function startOnShortcut(event: KeyboardEvent) {
    if (!isPressOf('run', event)) return;
    event.preventDefault();
    void submit(true);
  }

  return (
    // A plain Enter must not start something that is paid for.
    <form ref={form} onSubmit={(event) => event.preventDefault()} onKeyDownCapture={startOnShortcut}>
      <div className="sheet-body">
        <div className="stack">
          <textarea
            {...field('prompt')}
            aria-label="Prompt"
            placeholder="What should they argue about?"
            data-autofocus
          />
          <FieldError id="new-prompt-error" error={errors.prompt} />
        </div>
        <div className="new-facts">
          <label className="soft label" htmlFor="new-title">
            Title
          </label>
          <div className="stack">
            <input
              {...field('title')}
              placeholder={/\S/.test(prompt) ? deriveTitle(prompt) : 'From the prompt'}
            />
            <FieldError id="new-title-error" error={errors.title} />
          </div>
          <Folders />
        </div>
        <RoleList />
        <div className="new-options row wrap">
          <Button icon={Plus} onClick={addRole}>
            Add role
          </Button>
          <span className="grow" />
          <Toggle checked={draft.webSearch} onChange={(webSearch) => edit({ webSearch })}>
            <span className="soft">Web search</span>
          </Toggle>
          <div className="row">
            <label className="soft" htmlFor="new-rounds">
              Rounds
            </label>
            <input {...field('rounds')} inputMode="numeric" />
            {Number.isInteger(turns) && turns > 0 && <span className="soft">{plural(turns, 'turn')}</span>}
          </div>
        </div>
        <FieldError id="new-rounds-error" error={errors.rounds} />
        <FieldError error={errors.form} />
      </div>
      <div className="sheet-foot row">
        <div className="grow">
          <Billing runtimes={roles.map(({ runtime }) => runtime)} />
        </div>
        <Button onClick={closeNewChat}>Cancel</Button>
        <Button disabled={busy} onClick={() => submit(false)}>
          Create
        </Button>
        <Button look="primary" disabled={busy} onClick={() => submit(true)}>
          Create and start <kbd aria-hidden>{shortcutOf('run')}</kbd>
        </Button>
      </div>
    </form>
  );
}

export function NewChatSheet() {
  const open = useNewChat((draft) => draft.open);
  return (
    <Sheet open={open} onClose={closeNewChat} title={commands['new-chat'].label}>
      <Form />
    </Sheet>
  );
}
